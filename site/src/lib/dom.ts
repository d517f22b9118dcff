/** Creates an element with `properties` and `children`. Strings become text nodes, never markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const createField = (label: string, control: HTMLElement) =>
  createElement("label", { className: "field" }, createElement("span", {}, label), control);

/** Returns the first element that matches `selector`, and throws if there is none. */
export function requireElement<Result extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Result {
  const element = root.querySelector<Result>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Parses the JSON that the template passed to its `embed_json` macro. */
export const readEmbeddedJson = <Content>(id: string): Content =>
  JSON.parse(requireElement(`#${id}`).textContent ?? "");

/** Returns `url` only if its scheme is http(s): a news feed can supply a `javascript:` URL. */
export const sanitizeUrl = (url?: string | null) => (url && /^https?:\/\//i.test(url) ? url : undefined);

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
