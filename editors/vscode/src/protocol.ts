/** The server's extensions to LSP, which docs/protocol.md describes. */

import type { Options } from "puzzle-lsp-views/hosting/catalog";
import type {
  ActionArgument,
  AtCell,
  PreviewParams,
  Selection,
  SetArgument,
} from "puzzle-lsp-views/hosting/workspace";
import type { Cell, Description, Overflow, SentPreview } from "puzzle-lsp-views/protocol";
import {
  type Position,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
} from "vscode-languageclient";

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

export const overflowRequest = request<InDocument, Overflow[]>("overflow");

export const pictureRequest = request<{ language: string; text: string }, string | null>("picture");

export const checkOptionsRequest = request<
  { language: string; action: string } & Options,
  string | null
>("checkOptions");

export const exportNameRequest = request<
  InDocument & Partial<Selection> & { format: string; solution: boolean },
  string
>("exportName");

/** The argument of each command. */
export interface Commands {
  "puzzleLsp.run": Partial<ActionArgument>;
  "puzzleLsp.set": SetArgument;
  "puzzleLsp.export": Partial<Selection> & {
    uri: string;
    format: string;
    target: string;
    force?: boolean;
    solution?: boolean;
    quiet?: boolean;
  };
}

/** VS Code's own positions do not turn into the protocol's JSON. */
export function toPosition({ line, character }: Position): Position {
  return { line, character };
}
