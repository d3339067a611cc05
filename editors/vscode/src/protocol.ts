/** The server's extensions to LSP, which docs/protocol.md describes. */

import type { Options } from "puzzle-lsp-views/hosting/catalog";
import type { AtCell, PreviewParams } from "puzzle-lsp-views/hosting/workspace";
import type { Cell, Change, Description, SentPreview } from "puzzle-lsp-views/protocol";
import {
  type Position,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
} from "vscode-languageclient";

export type * from "puzzle-lsp-views/hosting/catalog";
export type { Answer, Cell, Preview } from "puzzle-lsp-views/protocol";

function request<Params, Result>(name: string) {
  return new RequestType<Params, Result, void>(`puzzleLsp/${name}`);
}

interface InDocument {
  textDocument: TextDocumentIdentifier;
}

export const previewRequest = request<PreviewParams, SentPreview | null>("preview");

export const cellRequest = request<AtCell, Range | null>("cell");

export const cellsRequest = request<
  InDocument & { range: Range },
  { index: number; version: number; size: Cell; cells: { cell: Cell; range: Range }[] } | null
>("cells");

export const describeRequest = request<AtCell, Description | null>("describe");

export const overflowRequest = request<InDocument, { line: number; rows: string[] }[]>("overflow");

export const checkOptionsRequest = request<
  { language: string; action: string } & Options,
  string | null
>("checkOptions");

export const exportNameRequest = request<
  InDocument & { position?: Position; format: string; solution: boolean },
  string
>("exportName");

export interface RunArgument extends Options {
  uri: string;
  position?: Position;
  action: string;
  step?: number;
  quiet?: boolean;
  /** A code action leaves it to us to ask for the options. */
  ask?: boolean;
}

/** The argument of each command. */
export interface Commands {
  "puzzleLsp.run": RunArgument;
  "puzzleLsp.set": { uri: string; version: number; index: number; cells: Change[] };
  "puzzleLsp.export": {
    uri: string;
    position?: Position;
    format: string;
    target: string;
    force: boolean;
    solution?: boolean;
    scene?: boolean;
    quiet?: boolean;
  };
  "puzzleLsp.showPreview": { uri: string; position: Position };
}

/** VS Code's own positions do not turn into the protocol's JSON. */
export function toPosition({ line, character }: Position): Position {
  return { line, character };
}
