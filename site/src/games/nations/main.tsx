import { mountMatch } from "../../match/mount";
import { MoveSync } from "../../match/move-sync";
import { config, createRoot } from "./client";
import "./match.css";

mountMatch(createRoot(document.querySelector(".board")), config, MoveSync);
