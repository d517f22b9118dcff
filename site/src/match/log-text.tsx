import type { Schemas } from "../lib/api";
import type { MatchStore } from "./store";

interface Props {
  match: Pick<MatchStore, "getSeatName" | "getSide">;
  text: Schemas["LogLine"]["text"];
  /** The CSS class of each name. */
  nameClass?: string;
}

/** The text of one log line, with the seats' current names in their colors. */
export const LogText = ({ match, text, nameClass = "named" }: Props) => (
  <>
    {text.map((part) => {
      if (typeof part === "string") return part;
      const [side, name] =
        "seat" in part ? [match.getSide(part.seat), match.getSeatName(part.seat)] : [part.side, part.text];
      return <bdi class={`${nameClass} seat-${side}`}>{name}</bdi>;
    })}
  </>
);
