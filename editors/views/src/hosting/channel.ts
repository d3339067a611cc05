/** What a presenter and its view say to each other. */

import type { Look, Shown } from "../host";
import type { Answer, Cell, Change, SentPreview } from "../protocol";

/** The puzzle that was in the picture when the user acted. */
export interface Seen {
  source: string;
  index: number;
  version: number | null;
  size: string;
}

/** A call of the views to their host, which is owed a reply. */
export type Call =
  | { name: "set"; changes: Change[] }
  | { name: "run"; action: string; step?: number }
  | { name: "moveCursor" | "describe"; cell: Cell }
  | { name: "page"; index: number }
  | { name: "undo" | "redo" | "save" };

export type FromView =
  | { kind: "ready" | "newGame" }
  | { kind: "look"; look: Look }
  | { kind: "call"; id: number; puzzle: Seen; call: Call };

export type ToView =
  | { kind: "show"; shown: Omit<Shown, "preview"> & { preview: SentPreview } }
  | { kind: "notice"; text: string }
  | { kind: "tell"; action: string; answer: Answer }
  | { kind: "reply"; id: number; value: unknown };
