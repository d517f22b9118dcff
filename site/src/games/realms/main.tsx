import "./map/main.css";
import "./match.css";
import { mountMatch } from "../../match/mount";
import { MoveSync } from "../../match/move-sync";
import { config, createRoot } from "./client";

mountMatch(createRoot(document.querySelector(".board")), config, MoveSync);
