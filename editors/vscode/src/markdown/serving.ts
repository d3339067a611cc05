/** Serves the Markdown documents that have a puzzle. The server hears nothing of the others. */

import type * as vscode from "vscode";
import {
  type BaseLanguageClient,
  type Middleware,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
} from "vscode-languageclient";
import { hasPuzzles } from "../languages";
import { MARKDOWN } from "./fences";

const documentSelector = [{ language: MARKDOWN }];

export function serveMarkdown(client: BaseLanguageClient, middleware: Middleware): void {
  const didOpen = client.getFeature("textDocument/didOpen");
  withhold(middleware, async (document) => didOpen.getProvider(document)?.send(document));

  const registerOptions = { documentSelector, syncKind: TextDocumentSyncKind.Incremental } as const;
  for (const feature of [
    didOpen,
    client.getFeature("textDocument/didChange"),
    client.getFeature("textDocument/didClose"),
  ]) {
    feature.register({ id: MARKDOWN, registerOptions });
  }
  // VS Code merges these with Markdown's own. A formatter, an outline or tokens would displace them.
  for (const feature of [
    client.getFeature("textDocument/codeAction"),
    client.getFeature("textDocument/codeLens"),
    client.getFeature("textDocument/completion"),
    client.getFeature("textDocument/hover"),
    client.getFeature("textDocument/inlayHint"),
  ]) {
    feature.initialize(client.initializeResult?.capabilities ?? {}, documentSelector);
  }
}

/** Keeps a document from the server until it has a puzzle. */
function withhold(
  middleware: Middleware,
  open: (document: vscode.TextDocument) => Promise<void>,
): void {
  const withheld = new Set<string>();
  middleware.didOpen = async (document, next) => {
    const uri = document.uri.toString();
    if (!hasPuzzles(document)) return void withheld.add(uri);
    withheld.delete(uri);
    await next(document);
  };
  middleware.didChange = (change, next) =>
    withheld.has(change.document.uri.toString()) ? open(change.document) : next(change);
  middleware.didClose = async (document, next) => {
    if (!withheld.delete(document.uri.toString())) await next(document);
  };
  middleware.sendRequest = async (type, params, token, next) => {
    const { textDocument } = (params ?? {}) as { textDocument?: TextDocumentIdentifier };
    // Each request about a document may be answered with null.
    return withheld.has(textDocument?.uri ?? "") ? (null as never) : next(type, params, token);
  };
}
