/** What the views need from the program around them. */

import type { Answer, Cell, Change, Description, Palette, Preview, Side } from "./protocol";

/**
 * A host carries out calls one at a time, in order. It settles each promise only after it has
 * shown a preview that has the call's effect, since until then the views draw their own guess.
 */
export interface Host {
  /** Writes one stroke, as one undo step. */
  set(changes: Change[]): Promise<Answer>;
  /** Runs an action at the cursor. `step` picks a step of the hint. */
  run(action: string, step?: number): Promise<Answer>;
  moveCursor(cell: Cell): Promise<unknown>;
  undo(): void;
  redo(): void;
  newGame(): void;
  /** Shows another puzzle of the file. */
  page(index: number): void;
  /** Sets what later previews are asked with. */
  look(look: Look): void;
  /** Need not wait its turn. */
  describe(cell: Cell): Promise<Description | null>;
  remember(memory: Memory): void;
}

export interface Look {
  side: Side;
  svg: boolean;
}

/** One puzzle to show. */
export interface Shown extends Palette {
  /** Tells one file from another. */
  source: string;
  /** The heading of a puzzle that has no title. */
  name: string;
  preview: Preview;
}

/** What belongs to the views alone, as JSON for the host to keep over a reload. */
export interface Memory {
  modelView?: "3D" | "ASCII";
  /** For each game, known by its givens, the symbol that is pencilled in each cell. */
  pencil?: Record<string, Record<string, string>>;
}
