/** Makes elements. Strings become text nodes, so users' text is never markup. */

type Attributes = Record<string, string | number>;
type Child = Node | string;

export function isTouched(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export function button(label: string, onClick?: () => void): HTMLButtonElement {
  const element = html("button", { type: "button" }, label);
  // A button that is unavailable keeps the focus, which one that is `disabled` would drop.
  element.onclick = () => element.ariaDisabled === "true" || onClick?.();
  return element;
}

/** A button that shows a picture in place of its name. */
export function iconButton(
  name: string,
  picture: Element,
  onClick?: () => void,
): HTMLButtonElement {
  const element = button("", onClick);
  element.className = "icon";
  element.title = name;
  element.ariaLabel = name;
  element.append(picture);
  return element;
}

const ICONS = {
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3",
  more: "M2.5 8h1m4 0h1m4 0h1",
  select: "M4 2v11l3-3 2 4 2-1-2-4h4z",
  pencil: "m2.5 13.5 1-3.5L11 2.5 13.5 5 6 12.5zM9.5 4 12 6.5",
  fit: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  zoom: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8L14 14M5 7h4M7 5v4",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
  close: "m4 4 8 8m0-8-8 8",
  add: "M8 3v10M3 8h10",
  remove: "M3 8h10",
  menu: "M2.5 4h11m-11 4h11m-11 4h11",
  help: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M6 6.4C6 4 10 4 10 6.3 10 7.8 8 7.6 8 9.3m0 2v.1",
  export: "M8 2v8M5 7l3 3 3-3M2.5 11v2.5h11V11",
  check: "m3.5 8.5 3 3 6-7",
};

export function icon(name: keyof typeof ICONS): SVGSVGElement {
  const attributes = { class: `line-icon ${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A sentence of the server's, whose code stands between backticks. */
export function prose(text: string): Child[] {
  return text.split(/`(.+?)`/).map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));
}

export function setProse(element: Element, text: string): void {
  const wanted = html("p", {}, ...prose(text));
  if (element.innerHTML !== wanted.innerHTML) element.replaceChildren(...wanted.childNodes);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
