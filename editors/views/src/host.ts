/** What the views need from the program around them. */

import type { Language } from "./hosting/catalog";
import type { Answer, Cell, Change, Description, Preview, Side } from "./protocol";

/**
 * A host carries out calls one at a time, in order, on the puzzle that was shown when each was made.
 * It settles each promise only after it has shown a preview that has the call's effect, since until
 * then the views draw their own guess.
 */
export interface Host {
  /** Writes one stroke, as one undo step. */
  set(changes: Change[]): Promise<Answer>;
  /** `step` picks a step of the hint. */
  run(action: string, cell: Cell | null, step?: number): Promise<Answer>;
  moveCursor(cell: Cell): Promise<unknown>;
  /** Works on the text's history, and leaves the cursor on `cell`. */
  undoOrRedo(command: "undo" | "redo", cell: Cell | null): Promise<unknown>;
  /** Asks for a starter's options, and runs it. */
  start(starter: string): void;
  /** Adds a game of the same size and difficulty to the file, and shows it. */
  playAnother(): Promise<Answer>;
  export(exporter: string): void;
  /** Shows another puzzle of the file: the one at `index`, or the one so many further on. */
  page(to: { index: number } | { by: number }): void;
  /** The puzzles of the file. Of a very long one, those near the one that is shown. */
  list(): Promise<Entry[]>;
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

export type Entry = Pick<Preview, "index" | "title" | "game">;

export interface ShownFile {
  /** Tells one file from another. */
  source: string;
  /** The heading of a puzzle that has no title. */
  name: string;
  language: Language;
}

/** One puzzle to show. */
export interface Shown extends ShownFile {
  preview: Preview;
}

/** The symbol that is pencilled in each cell, by `row,column`. */
export type PencilMarks = Record<string, string>;

/** What belongs to the views alone, as JSON for the host to keep over a reload. */
export interface Memory {
  modelView?: "3D" | "ASCII";
  /** For each game, known by its givens. */
  pencil?: Record<string, PencilMarks>;
}
