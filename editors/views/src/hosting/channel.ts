/** What a presenter and its view say to each other. */

import type { Look, ShownFile } from "../host";
import type { Cell, Change, SentPreview } from "../protocol";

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
  | { name: "run"; action: string; cell: Cell | null; step?: number }
  | { name: "moveCursor" | "describe"; cell: Cell }
  | { name: "undo" | "redo"; cell: Cell | null }
  | { name: "page"; to: { index: number } | { by: number } }
  | { name: "start" | "export"; id: string }
  | { name: "list" | "playAnother" | "save" };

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
