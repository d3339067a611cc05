/** What the pointer and the keys do to a room or board. */

import type { Brush } from "../hosting/catalog";
import type { Cell, GridScene } from "../protocol";
import { contains, indexOf, isGiven, isSame, moved, valueAt } from "../scene";
import type { Session } from "../session";
import type { Brushes } from "./palette";

const STEPS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/** A digit typed this soon after another continues its number. */
const NUMBER_MS = 1000;

interface Pen {
  /** `null` paints nothing. */
  value: string | null;
  isPencil: boolean;
}

export class GridInput {
  isPencilling = false;
  private drag: { brush: Pen; last: Cell } | undefined;
  private typed: { cell: Cell; digits: string; time: number } | undefined;

  constructor(
    private readonly session: Session,
    private readonly brushes: Brushes,
  ) {}

  private get scene(): GridScene {
    return this.session.scene as GridScene;
  }

  press(cell: Cell, { button, shiftKey }: PointerEvent): void {
    if (this.drag || !contains(this.scene, cell)) return;
    const brush = this.brushAt(cell, shiftKey);
    if (button === 2) brush.value = this.session.eraser;
    // A press on a given only asks what it sees.
    if (this.isGiven(cell)) brush.value = null;
    this.drag = { brush, last: cell };
    this.apply(brush, [cell]);
  }

  move(cell: Cell): void {
    const isInside = contains(this.scene, cell);
    this.session.point(isInside ? cell : null);
    if (!this.drag || isSame(cell, this.drag.last)) return;
    const crossed = lineBetween(this.drag.last, cell).filter((it) => contains(this.scene, it));
    this.drag.last = cell;
    this.apply(this.drag.brush, crossed);
  }

  cancel(): void {
    this.drag = undefined;
    this.session.cancel();
  }

  release(): void {
    if (!this.drag) return;
    const { last } = this.drag;
    this.drag = undefined;
    this.session.commit(moved(this.scene, last, []));
  }

  /** Answers whether the key meant anything. */
  type({ key, shiftKey }: KeyboardEvent): boolean {
    const { session } = this;
    const cell = session.cursor ?? [1, 1];
    const step = STEPS[key];
    if (step) {
      session.point(null);
      void session.moveCursor(session.cursor ? moved(this.scene, cell, step) : cell);
      return true;
    }
    const brush = this.brushAt(cell, shiftKey);
    if (key !== " " && key !== "Enter") {
      brush.value = this.symbolOf(key) ?? this.numberAt(cell, key, Date.now());
      brush.isPencil = this.isPencilling && Boolean(session.preview.game);
      if (brush.value === null) return false;
    }
    session.point(null);
    if (this.isGiven(cell))
      session.tell({ ok: false, message: "That cell is a given, so it stays." });
    this.apply(brush, [cell], { isTyped: true });
    session.commit(cell);
    return true;
  }

  /** In a game a click cycles the cell, and elsewhere it uses the palette. */
  private brushAt(cell: Cell, isShifted: boolean): Pen {
    const { preview, shown } = this.session;
    if (!preview.game) return { value: this.brushes.value, isPencil: false };
    const isPencil = this.isPencilling !== isShifted;
    const now = isPencil ? this.session.marks[`${cell}`] : valueAt(this.scene, cell);
    const cycle = shown.language.palette.map(({ value }) => value);
    const next = Math.max(0, cycle.indexOf(now ?? "")) + 1;
    return { value: cycle[next % cycle.length] ?? null, isPencil };
  }

  private apply({ value, isPencil }: Pen, cells: Cell[], { isTyped = false } = {}): void {
    if (value === null) return;
    const { session, scene } = this;
    const free = cells.filter((cell) => !this.isGiven(cell));
    if (session.preview.game && (isPencil || value === session.eraser)) {
      for (const cell of free) {
        if (valueAt(scene, cell) === session.eraser) session.sketch({ cell, value });
      }
    }
    if (isPencil) return;
    // A number counts as this symbol already, and a sweep of the brush should not cost it.
    const sparesNumbers = !isTyped && value === session.shown.language.number?.value;
    const changed = free.filter((cell) => {
      const now = valueAt(scene, cell);
      return now !== value && !(sparesNumbers && /^\d+$/.test(now ?? ""));
    });
    session.paint(changed.map((cell) => ({ cell, value })));
  }

  private isGiven(cell: Cell): boolean {
    return isGiven(this.scene.cells[indexOf(this.scene, cell)]);
  }

  /** A symbol is typed as itself, as the first letter of its name, or by one of its own keys. */
  private symbolOf(key: string): string | undefined {
    if (key === "Delete" || key === "Backspace") return this.session.eraser;
    const letter = key.toLowerCase();
    const isMeant = ({ value, name, keys }: Brush) =>
      [...`${value}${name.charAt(0)}${keys}`.toLowerCase()].includes(letter);
    return this.session.shown.language.palette.find(isMeant)?.value;
  }

  private numberAt(cell: Cell, key: string, time: number): string | null {
    const { shown, preview } = this.session;
    if (!/^\d$/.test(key) || !shown.language.number || preview.game) return null;
    const { typed } = this;
    const [columns, rows] = this.scene.size;
    const isSoon = typed && isSame(typed.cell, cell) && time - typed.time < NUMBER_MS;
    const longer = isSoon ? typed.digits + key : key;
    const digits = Number(longer) <= columns + rows - 2 ? longer : key;
    if (digits === "0") return null;
    this.typed = { cell, digits, time };
    return digits;
  }
}

/** The cells after `from` up to `to`, since a fast pointer reports only some of those it crosses. */
function lineBetween([row = 1, column = 1]: Cell, [toRow = 1, toColumn = 1]: Cell): Cell[] {
  const steps = Math.max(Math.abs(toRow - row), Math.abs(toColumn - column));
  return Array.from({ length: steps }, (_, step) => [
    Math.round(row + ((toRow - row) * (step + 1)) / steps),
    Math.round(column + ((toColumn - column) * (step + 1)) / steps),
  ]);
}
