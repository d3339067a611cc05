/** How one cell looks, drawn around the origin. Red is square and blue is round, for any eyes. */

import { svg } from "../dom";
import type { Colour, Direction, SceneCell } from "../protocol";

export const CELL = 40;

export interface Art {
  draw(cell: SceneCell): SVGElement[];
  /** What a screen reader says. */
  name(cell: SceneCell): string;
}

export function square(side: number, radius: number, classes: string): SVGElement {
  const corner = -side / 2;
  return svg("rect", {
    class: classes,
    x: corner,
    y: corner,
    width: side,
    height: side,
    rx: radius,
  });
}

export function piece(colour: Colour, classes = ""): SVGElement {
  if (colour === "red") return square(32, 8, `piece red ${classes}`);
  return svg("circle", { class: `piece blue ${classes}`, r: 17 });
}

export function colourOf(value: string | null | undefined): Colour | null {
  if (!value || value === ".") return null;
  return value === "#" ? "red" : "blue";
}

export function isClue(value: string | null): value is string {
  return /^\d+$/.test(value ?? "");
}

export function has(cell: SceneCell | undefined, trait: string): boolean {
  return cell?.traits?.includes(trait) ?? false;
}

function gap(): SVGElement[] {
  return [square(30, 6, "gap"), svg("text", { class: "gap-mark" }, "?")];
}

const BOARD: Art = {
  draw(cell) {
    const { value } = cell;
    if (value === null) return gap();
    const colour = colourOf(value);
    const socket = svg("circle", { class: "undecided", r: 17 });
    if (!colour) {
      const answer = colourOf(cell.answer);
      return answer ? [socket, piece(answer, "deduced")] : [socket];
    }
    if (!isClue(value))
      return has(cell, "given") ? [piece(colour)] : [socket, piece(colour, "move")];
    const state = has(cell, "satisfied") ? "satisfied" : "";
    const number = svg("text", { class: `number digits-${value.length} ${state}` }, value);
    return [piece(colour, state), number];
  },
  name(cell) {
    if (cell.value === null) return "unreadable";
    const words = [
      isClue(cell.value) ? `clue ${cell.value}` : (colourOf(cell.value) ?? "undecided"),
    ];
    if (colourOf(cell.answer)) words.push(`solves to ${colourOf(cell.answer)}`);
    return words.concat(cell.traits ?? []).join(", ");
  },
};

const TURNS: Record<Direction, number> = { down: 0, left: 90, up: 180, right: 270 };

/** Half of a double is open towards its partner, and the two share a latch. */
function chest(cell: SceneCell): SVGElement[] {
  const { partner } = cell;
  const kind = has(cell, "cluster") ? "cluster" : partner ? "double" : "chest";
  const isUpright = partner === "up" || partner === "down";
  const front = `rotate(${TURNS[cell.facing ?? (isUpright ? "right" : "down")]})`;
  const latch = svg("path", { class: "latch", d: "M-3.5 10h7v8h-7z", transform: front });
  if (!partner) return [square(32, 4, kind), latch];
  const outline = "M-16 20.3V-12q0-4 4-4h24q4 0 4 4V20.3";
  const half = svg("path", { class: kind, d: outline, transform: `rotate(${TURNS[partner]})` });
  if (partner === "right" || partner === "down") return [half];
  const shift = partner === "left" ? `${-CELL / 2} 0` : `0 ${-CELL / 2}`;
  latch.setAttribute("transform", `translate(${shift}) ${front}`);
  return [half, latch];
}

function isPlaceable({ value, answer }: SceneCell): boolean {
  return (answer ?? value) === "*";
}

const HATCHING = "M-12 0L0-12M-12 12L12-12M0 12L12 0";

const ROOM: Art = {
  draw(cell) {
    if (cell.value === null) return gap();
    if (cell.value === "#") return [square(CELL, 0, "wall")];
    if (cell.value === "C") return chest(cell);
    const floor = square(CELL, 0, has(cell, "walkway") ? "floor walkway" : "floor");
    if (cell.value === "_") return [floor, svg("path", { class: "aisle", d: HATCHING })];
    if (cell.value === "*") return [floor, svg("circle", { class: "placeable marked", r: 5 })];
    return isPlaceable(cell) ? [floor, svg("circle", { class: "placeable", r: 3.5 })] : [floor];
  },
  name(cell) {
    if (cell.value === null) return "unreadable";
    if (cell.value === "#") return "wall";
    if (cell.value === "_") return "aisle";
    if (cell.value !== "C") return isPlaceable(cell) ? "floor, placeable" : "floor";
    if (has(cell, "cluster")) return "chest, in a cluster";
    return cell.partner ? "double chest" : "chest";
  },
};

export function artOf(language: string): Art {
  return language === "chest" ? ROOM : BOARD;
}

/** A cell by itself, for a button. */
export function swatch(language: string, value: string): SVGSVGElement {
  const attributes = { class: "swatch", viewBox: "-20 -20 40 40", "aria-hidden": "true" };
  return svg("svg", attributes, ...artOf(language).draw({ value, traits: ["given"] }));
}
