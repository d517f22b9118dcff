/**
 * Ignores the second activation of a double tap, whichever control is under the pointer or in focus by then.
 * Importing this module installs the guard. A control inside `[data-repeatable]` accepts repeated activations.
 */

const COOLDOWN_MS = 850;
/** Two taps within this distance are at the same position. */
const TAP_RADIUS_PX = 10;
const BOARD = ".board";
const BUTTON = "button, a[href], summary, select, label, input[type=range]";
const REPEATABLE = "[data-repeatable], [role=tab], summary, select, label";

interface Activation {
  timeStamp: number;
  control: Element;
  isRepeatable: boolean;
  /** Null for a keyboard activation. */
  point: DOMPoint | null;
  /** The control's bounds when it was activated. Null for a board, on which each position is a different target. */
  bounds: DOMRect | null;
}

let previous: Activation | null = null;
let pointerDown: MouseEvent | undefined;
let cooldownEnd = 0;
let animationFrame = 0;

const containsPoint = ({ left, right, top, bottom }: DOMRect, x: number, y: number) =>
  x >= left && x <= right && y >= top && y <= bottom;

const allowsRepeat = (first: Activation, control: Element) =>
  first.isRepeatable && first.control === control && !!control.closest(REPEATABLE);

const isInRepeatArea = ({ point, bounds }: Activation, x: number, y: number) =>
  !!point && (Math.hypot(x - point.x, y - point.y) <= TAP_RADIUS_PX || (!!bounds && containsPoint(bounds, x, y)));

function isCovered(first: Activation, control: Element) {
  if (!first.point) return control === document.activeElement;
  const bounds = control.getBoundingClientRect();
  return (
    containsPoint(bounds, first.point.x, first.point.y) ||
    isInRepeatArea(first, bounds.x + bounds.width / 2, bounds.y + bounds.height / 2)
  );
}

/** Sets `data-cooldown`, which the stylesheet dims, on every control that would ignore an activation. */
function markControls() {
  cancelAnimationFrame(animationFrame);
  const first = performance.now() < cooldownEnd ? previous : null;
  document.documentElement.toggleAttribute("data-tap-guard", !!first && !allowsRepeat(first, first.control));
  for (const control of document.querySelectorAll(BUTTON)) {
    control.toggleAttribute("data-cooldown", !!first && !allowsRepeat(first, control) && isCovered(first, control));
  }
  if (first) animationFrame = requestAnimationFrame(markControls);
}

/** `point` is null for a keyboard activation. */
function guardActivation(event: Event, point: DOMPoint | null) {
  const control = (event.target as Element).closest(`${BUTTON}, ${BOARD}`);
  if (previous && event.timeStamp - previous.timeStamp < COOLDOWN_MS) {
    const isRepeat = point ? isInRepeatArea(previous, point.x, point.y) : !previous.point;
    if (isRepeat && !(control && allowsRepeat(previous, control))) return cancelEvent(event);
  }
  if (!control) return;
  const bounds = control.matches(BOARD) ? null : control.getBoundingClientRect();
  previous = { timeStamp: event.timeStamp, control, point, bounds, isRepeatable: !!control.closest(REPEATABLE) };
  cooldownEnd = performance.now() + COOLDOWN_MS;
  cancelAnimationFrame(animationFrame);
  document.documentElement.toggleAttribute("data-tap-guard", !previous.isRepeatable);
  animationFrame = requestAnimationFrame(markControls);
}

function cancelEvent(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function resetGuard() {
  previous = null;
}

function handleClick(event: MouseEvent) {
  const target = event.target as Element;
  // A label forwards its click to its input, and that is not a second activation.
  if (target.matches("input")) return;
  if (!event.detail) return guardActivation(event, null);
  const { x, y } = event;
  const isDrag = pointerDown && Math.hypot(x - pointerDown.x, y - pointerDown.y) > TAP_RADIUS_PX;
  if (isDrag && target.matches(BOARD)) resetGuard();
  else guardActivation(event, new DOMPoint(x, y));
}

function handleKeyDown(event: KeyboardEvent) {
  const target = event.target as Element;
  if (event.key !== "Enter" && event.key !== " ") resetGuard();
  else if (event.repeat && target.matches(BUTTON) && !target.closest(REPEATABLE)) cancelEvent(event);
  else if (event.key === "Enter" && target.matches(BOARD)) guardActivation(event, null);
}

function handlePointerDown(event: MouseEvent) {
  pointerDown = event;
}

/** Scrolling can move a control under the pointer between two animation frames. */
function handlePointerMove() {
  if (performance.now() < cooldownEnd) markControls();
}

addEventListener("click", handleClick, true);
addEventListener("keydown", handleKeyDown, true);
addEventListener("pointerdown", handlePointerDown, true);
addEventListener("pointermove", handlePointerMove, true);
addEventListener("input", resetGuard, true);
