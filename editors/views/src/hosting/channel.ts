/** What a presenter and its view say to each other. */

import type { Answer, Cell, Change, Description, Preview, SentPreview, Side } from "../protocol";
import type { Exporter, Language } from "./catalog";

export interface ShownFile {
  /** Its URI. */
  source: string;
  /** The heading of a puzzle that has no title. */
  name: string;
  language: Language;
}

/** What later previews are asked with. */
export interface Look {
  side: Side;
  svg: boolean;
}

export type Entry = Pick<Preview, "index" | "title" | "game">;

/** The puzzle that was in the picture when the user acted. */
export interface Seen {
  source: string;
  index: number;
  version: number | null;
  size: string;
}

/**
 * A presenter carries out calls one at a time, in order, on the puzzle that was shown when each was
 * made. It replies only after it has shown a preview that has the call's effect, since until then
 * the views draw their own guess. `describe` and `list` change nothing, and do not wait their turn.
 */
export type Call =
  /** Writes one stroke, as one undo step. */
  | { name: "set"; changes: Change[] }
  /** `step` picks a step of the hint. */
  | { name: "run"; action: string; cell: Cell | null; step?: number }
  | { name: "moveCursor" | "describe"; cell: Cell }
  /** Works on the text's history, and leaves the cursor on `cell`. */
  | { name: "undo" | "redo"; cell: Cell | null }
  /** Shows another puzzle of the file: the one at `index`, or the one so many further on. */
  | { name: "page"; to: { index: number } | { by: number } }
  | { name: "start"; starter: string }
  | { name: "export"; exporter: Exporter }
  | { name: "list" | "playAnother" | "save" };

type Replies = Record<"set" | "run" | "playAnother", Answer> & {
  describe: Description | null;
  list: Entry[];
};

export type Reply<C extends Call> = C["name"] extends keyof Replies ? Replies[C["name"]] : unknown;

export type FromView =
  | { kind: "ready" }
  | { kind: "look"; look: Look }
  | { kind: "call"; id: number; puzzle: Seen; call: Call };

export type ToView =
  | { kind: "show"; file: ShownFile; preview: SentPreview }
  /** A text with no puzzle in it. */
  | { kind: "empty"; file: ShownFile; version: number }
  | { kind: "notice"; text: string }
  | { kind: "perform"; action: string; step?: number }
  | { kind: "reply"; id: number; value: unknown };
