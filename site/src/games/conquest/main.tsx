import "../../map/map.css";
import "./match.css";
import { mountMatch } from "../../match/mount";
import { Match } from "./match";
import type { Conquest } from "./types";

const board = document.querySelector<HTMLElement>(".board");

mountMatch<Conquest>(({ match }) => board && <Match match={match} board={board} />, {
  hasBattleDice: true,
  holdingsLabel: "Provinces",
  rulesUrl: "/rules/conquest/",
  canPass: true,
});
