import { render } from "preact";
import { Settings } from "../../alerts/settings";
import { requireElement } from "../../lib/dom";

render(<Settings />, requireElement("#alerts"));
