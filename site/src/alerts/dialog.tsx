import { openContentDialog } from "../lib/content-dialog";
import { Settings } from "./settings";

export const openAlerts = () => openContentDialog("Alerts", () => <Settings />);
