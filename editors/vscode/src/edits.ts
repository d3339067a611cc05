/**
 * Makes the server's small edits in the editor that shows their text.
 *
 * An edit of the workspace first goes to a worker to be made smaller, which a click would wait for.
 */

import * as vscode from "vscode";
import { CancellationToken, TextDocumentEdit, TextEdit } from "vscode-languageclient";
import { visibleEditorOf } from "./documents";
import type { Server } from "./server";

export function shortenEdits(server: Server): void {
  server.middleware.workspace = {
    async handleApplyEdit(params, next) {
      const [change, ...others] = params.edit.documentChanges ?? [];
      if (TextDocumentEdit.is(change) && others.length === 0) {
        const { textDocument, edits } = change;
        const editor = visibleEditorOf(`${vscode.Uri.parse(textDocument.uri)}`);
        if (editor?.document.version === textDocument.version && edits.every(isWithinLine)) {
          return { applied: await editor.edit((builder) => replace(builder, edits)) };
        }
      }
      return next(params, CancellationToken.None);
    },
  };
}

export function replace(builder: vscode.TextEditorEdit, edits: TextEdit[]): void {
  for (const { range, newText } of edits) {
    const { start, end } = range;
    builder.replace(
      new vscode.Range(start.line, start.character, end.line, end.character),
      newText,
    );
  }
}

function isWithinLine(edit: unknown): edit is TextEdit {
  return TextEdit.is(edit) && edit.range.start.line === edit.range.end.line;
}
