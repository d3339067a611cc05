/** What a presenter needs of the editor around it, and of the server. */

import type { Look } from "../host";
import type { Answer, Cell, Change, Description, Palette, SentPreview } from "../protocol";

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

export interface ActionArgument {
  uri: string;
  position: Position;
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
  palette(language: string): Promise<Palette | undefined>;
}

/** An open text. The same object follows it from version to version. */
export interface OpenText {
  readonly version: number;
  readonly isClosed: boolean;
}

/** A `source` is a file's URI. */
export interface Workspace {
  nameOf(source: string): string;
  textOf(source: string): OpenText | undefined;
  /** Moves the text's cursor, and leaves the focus where it is. */
  moveCursor(source: string, cursor: Position): Promise<void> | void;
  undoOrRedo(source: string, command: "undo" | "redo"): Promise<void> | void;
  /** Absent where every change is saved at once. */
  save?(source: string): Promise<unknown>;
  newGame(): void;
}
