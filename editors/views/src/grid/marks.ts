/** What is drawn under and over the cells: sight lines, diagnostics, the hint and pencil marks. */

import type { Language } from "../hosting/catalog";
import type { Cell, Diagnostic, Step } from "../protocol";
import { isSame } from "../scene";
import { svg } from "../ui/dom";
import { at, CELL, plainLook, shapesOf, square } from "./shapes";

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

function alarm(cell: Cell, severity: Diagnostic["severity"]): SVGElement {
  const mark = at(cell, square(38, "frame"));
  mark.setAttribute("class", `fault ${severity}`);
  if (severity === "error" || severity === "warning") mark.append(badge());
  return mark;
}

/** Each cell shows its gravest diagnostic. */
export function diagnosticMarks(diagnostics: Diagnostic[]): SVGElement[] {
  const marks = new Map<string, SVGElement>();
  for (const severity of ["error", "warning", "information", "hint"] as const) {
    for (const cell of diagnostics.flatMap((it) => (it.severity === severity ? it.cells : []))) {
      if (!marks.has(`${cell}`)) marks.set(`${cell}`, alarm(cell, severity));
    }
  }
  return [...marks.values()];
}

export function hintMarks({ palette }: Language, step: Step): SVGElement[] {
  const { kind, cells, color, clues, ghosts, broken } = step;
  const piece = (name: string, role: string) =>
    shapesOf(palette.find((it) => it.name.toLowerCase() === name)?.svg ?? "", role);
  const marks = ghosts.map((ghost) => at(ghost.cell, ...piece(ghost.color, "ghost")));
  const supposed = new Set(ghosts.map(({ cell }) => `${cell}`));
  for (const cell of cells) {
    if (color && !supposed.has(`${cell}`)) {
      marks.push(at(cell, ...piece(color, kind === "move" ? "proposed" : "ghost")));
    }
    if (!clues.some((clue) => isSame(clue, cell))) marks.push(at(cell, square(38, "hinted")));
  }
  for (const clue of clues) marks.push(at(clue, svg("circle", { class: "hinted-clue", r: 19 })));
  return marks.concat(broken.map((cell) => alarm(cell, "error")));
}

export function pencilMark(language: Language, cell: Cell, value: string): SVGElement {
  return at(cell, ...shapesOf(plainLook(language, value).svg, "pencilled"));
}
