/** What a presenter needs of the editor around it, and of the server. */

import type { Answer, Cell, Change, Description, SentPreview, Side } from "../protocol";
import type { Exporter, Language, Options } from "./catalog";
import type { Look } from "./channel";

/** A place in a text as LSP counts it, from 0. */
export interface Position {
  line: number;
  character: number;
}

interface InDocument {
  textDocument: { uri: string };
}

export type AtCell = InDocument & { index: number; cell: Cell };

export type PreviewParams = InDocument &
  Partial<Look> & { position?: Position; index?: number; scene: true; whole?: true };

export interface SetArgument {
  uri: string;
  version: number;
  index: number;
  cells: Change[];
}

export interface ActionArgument extends Options {
  uri: string;
  /** The puzzle is at `position`, or else is named by `index`. */
  position?: Position;
  index?: number;
  cell?: Cell;
  action: string;
  step?: number;
  quiet?: boolean;
}

/** Each call is the request or command of its name. */
export interface PuzzleServer {
  preview(params: PreviewParams): Promise<SentPreview | null>;
  cell(params: AtCell): Promise<{ start: Position } | null>;
  describe(params: AtCell): Promise<Description | null>;
  set(argument: SetArgument): Promise<Answer>;
  run(argument: ActionArgument): Promise<Answer>;
  /** From the catalog. */
  language(name: string): Promise<Language | undefined>;
}

/** An open text. The same object follows it from version to version. */
export interface OpenText {
  readonly languageId: string;
  readonly version: number;
  readonly isClosed: boolean;
}

/** What is in the picture, as `puzzleLsp.export` and `puzzleLsp/exportName` name it. */
export interface Selection {
  index: number;
  side: Side;
  whole: true;
}

/** A `source` is a file's URI. */
export interface Workspace {
  textOf(source: string): OpenText | undefined;
  /** Moves the text's cursor, and leaves the focus where it is. */
  moveCursor(source: string, cursor: Position): Promise<void> | void;
  /** The text's own. A game has a history of its own in the views. */
  undoOrRedo(source: string, command: "undo" | "redo"): Promise<void> | void;
  /** Absent where every change is saved at once. */
  save?(source: string): Promise<unknown>;
  /** Asks for a starter's options, and runs it in this file or in a new one. */
  start(source: string, starter: string): void;
  export(source: string, exporter: Exporter, selection: Selection): void;
}

/** The last part of a URI's path. */
export function fileNameOf(uri: string): string {
  return decodeURIComponent(uri.replace(/[?#].*/, "").replace(/^[^:]*:(.*\/)?/, ""));
}
