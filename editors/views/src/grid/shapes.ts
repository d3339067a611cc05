/** Shapes around the middle of a cell. All that shows a puzzle's own symbols comes from the server. */

import type { Language } from "../hosting/catalog";
import type { Cell, CellLook } from "../protocol";
import { svg } from "../ui/dom";

export const CELL = 40;

export function centreOf([row = 1, column = 1]: Cell): string {
  return `translate(${(column - 0.5) * CELL} ${(row - 0.5) * CELL})`;
}

export function at(cell: Cell, ...shapes: Element[]): SVGElement {
  return svg("g", { transform: centreOf(cell) }, ...shapes);
}

export function square(side: number, classes: string): SVGElement {
  const corner = -side / 2;
  return svg("rect", { class: classes, x: corner, y: corner, width: side, height: side, rx: 9 });
}

/** The server's markup holds no script and none of the user's text. */
export function shapesOf(markup: string, ...classes: string[]): Element[] {
  const group = svg("g");
  group.innerHTML = markup;
  for (const shape of group.children) shape.classList.add(...classes);
  return [...group.children];
}

/** A symbol or number as the palette has it. */
export function plainLook({ palette, number }: Language, value: string | null): CellLook {
  const brush = palette.find((it) => it.value === value);
  if (brush) return { name: brush.name.toLowerCase(), svg: brush.svg };
  const digits = `${Number(value)}`;
  return { name: digits, svg: number?.svg.replace("{n}", digits) ?? "" };
}

/** A cell by itself, for a button or a legend. */
export function swatch(look: CellLook): SVGSVGElement {
  const attributes = { class: "swatch", viewBox: "-20 -20 40 40", "aria-hidden": "true" };
  return svg("svg", attributes, ...shapesOf(look.svg));
}
