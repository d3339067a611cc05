/** What is drawn under and over the cells: sight lines, faults, the hint and pencil marks. */

import { svg } from "../dom";
import type { Cell, Fault, Step } from "../protocol";
import { isSame } from "../scene";
import { CELL, colourOf, piece, square } from "./art";

export function centreOf([row = 1, column = 1]: Cell): string {
  return `translate(${(column - 0.5) * CELL} ${(row - 0.5) * CELL})`;
}

export function at(cell: Cell, ...shapes: SVGElement[]): SVGElement {
  return svg("g", { transform: centreOf(cell) }, ...shapes);
}

/** One rounded band over the cells, joined wherever two are neighbours. */
export function band(cells: Cell[], classes: string): SVGElement {
  const keys = new Set(cells.map(String));
  let d = "";
  for (const [row = 1, column = 1] of cells) {
    const start = `M${(column - 0.5) * CELL} ${(row - 0.5) * CELL}`;
    d += `${start}h${keys.has(`${row},${column + 1}`) ? CELL : 0}`;
    if (keys.has(`${row + 1},${column}`)) d += `${start}v${CELL}`;
  }
  return svg("path", { class: `band ${classes}`, d });
}

function badge(): SVGElement {
  const disc = svg("circle", { r: 6 });
  const mark = svg("path", { d: "M0-3v3m0 2.8v.1" });
  return svg("g", { class: "badge", transform: "translate(13 -13)" }, disc, mark);
}

function alarm(cell: Cell, severity: Fault["severity"]): SVGElement {
  const mark = at(cell, square(38, 9, "frame"));
  mark.setAttribute("class", `fault ${severity}`);
  if (severity === "error" || severity === "warning") mark.append(badge());
  return mark;
}

/** Each cell shows its gravest fault. */
export function faultMarks(faults: Fault[]): SVGElement[] {
  const marks = new Map<string, SVGElement>();
  for (const severity of ["error", "warning", "information", "hint"] as const) {
    for (const cell of faults.filter((it) => it.severity === severity).flatMap((it) => it.cells)) {
      if (!marks.has(`${cell}`)) marks.set(`${cell}`, alarm(cell, severity));
    }
  }
  return [...marks.values()];
}

export function hintMarks({ kind, cells, color, clues, ghosts, broken }: Step): SVGElement[] {
  const marks = ghosts.map((ghost) => at(ghost.cell, piece(ghost.color, "ghost")));
  const supposed = new Set(ghosts.map(({ cell }) => `${cell}`));
  for (const cell of cells) {
    if (color && !supposed.has(`${cell}`)) {
      marks.push(at(cell, piece(color, kind === "move" ? "proposed" : "ghost")));
    }
    if (!clues.some((clue) => isSame(clue, cell))) marks.push(at(cell, square(38, 9, "hinted")));
  }
  for (const clue of clues) marks.push(at(clue, svg("circle", { class: "hinted-clue", r: 19 })));
  return marks.concat(broken.map((cell) => alarm(cell, "error")));
}

export function pencilMark(cell: Cell, value: string): SVGElement {
  return at(cell, piece(colourOf(value) ?? "blue", "pencilled"));
}
