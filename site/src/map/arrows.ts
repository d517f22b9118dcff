import { createSvgElement, type Point } from "./svg";

export interface Arrow {
  source: string;
  target: string;
  seat: number;
  kind: "attack" | "move" | "failed" | "covert";
  /** Text beside the arrow, such as the number of soldiers. */
  label?: string;
}

const TAIL_GAP_PX = 19;
const HEAD_GAP_PX = 32;
/** Extra gap for an arrow from the south, so that it does not cover the target's name. */
const NAME_GAP_PX = 17;
const LABEL_OFFSET_PX = 12;
const CURVATURE = 0.16;

/** Draws a curved arrow that ends clear of both markers at any `scale`. `vector` runs from `start` to the target. */
export function drawArrow({ seat, kind, label }: Arrow, start: Point, vector: Point, scale: number) {
  const length = Math.hypot(vector.x, vector.y);
  const pixel = 1 / scale / length;
  const tail = Math.min(0.25, TAIL_GAP_PX * pixel);
  const head = 1 - Math.min(0.6, (HEAD_GAP_PX + NAME_GAP_PX * Math.max(0, -vector.y / length)) * pixel);
  const [middle, curveOffset] = [(tail + head) / 2, CURVATURE * (head - tail)];
  const formatPoint = (along: number, across: number) =>
    `${start.x + vector.x * along + vector.y * across} ${start.y + vector.y * along - vector.x * across}`;
  const d = `M${formatPoint(tail, tail / 4)}Q${formatPoint(middle, tail / 4 + curveOffset)} ${formatPoint(head, tail / 4)}`;
  const labelTransform = `translate(${formatPoint(middle, tail / 4 + curveOffset / 2 + LABEL_OFFSET_PX * pixel)})scale(${1 / scale})`;
  return createSvgElement(
    "g",
    { class: `arrow ${kind} seat-${seat}` },
    createSvgElement("path", { class: "casing", d }),
    createSvgElement("path", { class: "shaft", d }),
    label ? createSvgElement("text", { class: "count-label", transform: labelTransform, y: 5 }, label) : "",
  );
}
