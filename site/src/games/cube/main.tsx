import "../../map/viewport.css";
import "./drawing.css";
import "./cube-view.css";
import "./match.css";
import { mountMatch } from "../../match/mount";
import { Match } from "./match";
import type { Cube } from "./types";

mountMatch<Cube>(Match, {
  holdingsLabel: "Pieces",
  rulesUrl: "/rules/cube/",
  hasPrivateView: true,
  isBoardHidden: ({ terms }) => terms.options?.variant === "blind",
  formatTurnName: (turn) => (turn > 1 ? `Round ${turn - 1}` : "The setup"),
});
