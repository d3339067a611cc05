/** A room or board as SVG. Only the cells that change are drawn again. */

import type { Language } from "../hosting/catalog";
import type { Cell, GridScene } from "../protocol";
import { cellAt, indexOf, nameOf } from "../scene";
import { svg } from "../ui/dom";
import { at, CELL, centreOf, plainLook, shapesOf, square } from "./shapes";

const RULER_FONT_PX = 11;

export class GridPicture {
  readonly element: SVGSVGElement;
  readonly under = svg("g", { "aria-hidden": "true" });
  readonly over = svg("g", { class: "marks", "aria-hidden": "true" });
  private readonly area: SVGRectElement;
  private readonly background = svg("g", { "aria-hidden": "true" });
  private readonly rulers = svg("g", { class: "rulers", "aria-hidden": "true" });
  private readonly cursor = at([1, 1], square(CELL, "cursor"));
  private readonly pointer = at([1, 1], square(CELL, "pointer"));
  private readonly cells: SVGGElement[] = [];
  private readonly drawn: string[] = [];
  private scene: GridScene | undefined;

  constructor(
    private readonly language: Language,
    readonly size: GridScene["size"],
  ) {
    const [columns, rows] = size;
    const [width, height] = [columns * CELL, rows * CELL];
    this.area = svg("rect", { class: "cells", width, height });
    this.element = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "presentation" });
    this.element.append(this.area, this.background, this.rulers, this.under);
    for (let row = 1; row <= rows; row++) {
      const line = svg("g", { role: "row" });
      for (let column = 1; column <= columns; column++) {
        const id = `cell-${row}-${column}`;
        const cell = svg("g", { id, role: "gridcell", transform: centreOf([row, column]) });
        // The finish runs over the board as a wave.
        cell.style.setProperty("--wave", `${(row + column) / (rows + columns)}`);
        this.cells.push(cell);
        line.append(cell);
      }
      this.element.append(line);
    }
    this.element.append(this.pointer, this.cursor, this.over);
  }

  draw(scene: GridScene): void {
    if (scene === this.scene) return;
    if (scene.background !== this.scene?.background) this.background.innerHTML = scene.background;
    this.scene = scene;
    for (const [index, { value, look = -1 }] of scene.cells.entries()) {
      const { name, svg } = scene.looks[look] ?? plainLook(this.language, value);
      const element = this.cells[index];
      if (!element || this.drawn[index] === name + svg) continue;
      this.drawn[index] = name + svg;
      element.replaceChildren(...shapesOf(svg));
      element.classList.toggle("unconfirmed", look < 0);
      element.ariaLabel = `${nameOf(cellAt(scene, index))}: ${name}`;
    }
  }

  place(cursor: Cell | null, pointed: Cell | null): void {
    put(this.cursor, cursor);
    put(this.pointer, pointed);
    const [row, column] = pointed ?? cursor ?? [];
    for (const label of this.rulers.children) {
      const current = label.classList.contains("row") ? row : column;
      label.classList.toggle("current", label.textContent === `${current}`);
    }
  }

  elementOf(cell: Cell): SVGGElement | undefined {
    return this.scene && this.cells[indexOf(this.scene, cell)];
  }

  /** Where the cells are on the screen. */
  bounds(): DOMRect {
    return this.area.getBoundingClientRect();
  }

  /** The cell at a point of the screen. It may lie outside the grid. */
  cellUnder({ clientX, clientY }: MouseEvent): Cell {
    const { left, top, width } = this.bounds();
    const side = width / this.size[0];
    return [Math.floor((clientY - top) / side) + 1, Math.floor((clientX - left) / side) + 1];
  }

  /** Sets a cell's side in pixels. The rulers keep their size, and skip numbers to fit. */
  scale(side: number): void {
    const [columns, rows] = this.size;
    this.element.style.width = `${columns * side}px`;
    this.element.style.height = `${rows * side}px`;
    const pixel = CELL / side;
    const every = [1, 2, 5, 10, 20].find((step) => step * side >= (step > 2 ? 26 : 16)) ?? 50;
    this.rulers.setAttribute("font-size", `${RULER_FONT_PX * pixel}`);
    this.rulers.replaceChildren();
    for (let n = every; n <= Math.max(columns, rows); n += every) {
      const [along, off] = [(n - 0.5) * CELL, -12 * pixel];
      if (n <= columns) this.rulers.append(svg("text", { x: along, y: off }, `${n}`));
      if (n <= rows) this.rulers.append(svg("text", { class: "row", x: off, y: along }, `${n}`));
    }
  }
}

function put(marker: SVGElement, cell: Cell | null): void {
  marker.setAttribute("display", cell ? "inline" : "none");
  if (cell) marker.setAttribute("transform", centreOf(cell));
}
