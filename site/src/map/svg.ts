export type Point = { x: number; y: number };

export function createSvgElement(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Skips an unchanged value: any write makes the browser rebuild the `<use>` copies of a wrapping map. */
export function updateAttribute(element: Element, name: string, value: string) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Skips an unchanged text: any write makes the browser lay out and repaint the SVG. */
export function updateText(element: Element | null, text: string) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** Defined by site/build.mjs. */
declare const ICONS_URL: string;

export const getIconHref = (name: string) => `${ICONS_URL}#${name}`;

export const createIcon = (name: string) =>
  createSvgElement(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    createSvgElement("use", { href: getIconHref(name) }),
  );

export const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value));
