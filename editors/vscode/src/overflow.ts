/**
 * Shows the rest of a drawing that is taller than its text.
 *
 * VS Code drops an inlay hint past the last line. A decoration of that line can hang below it,
 * though, wherever nothing else is written.
 */

import * as vscode from "vscode";
import { overflowRequest } from "./protocol";
import type { Server } from "./server";

/** The rows vanish when their line scrolls out of sight, so a tall drawing is left to the preview. */
const MAX_ROWS = 24;

export function registerOverflow(server: Server): vscode.Disposable {
  const type = vscode.window.createTextEditorDecorationType({});
  const drawn = new WeakMap<vscode.TextDocument, vscode.DecorationOptions[]>();
  const draw = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const isShown = vscode.workspace
        .getConfiguration("editor", editor.document)
        .get("inlayHints.enabled");
      const decorations = drawn.get(editor.document);
      if (decorations)
        editor.setDecorations(type, String(isShown).startsWith("on") ? decorations : []);
    }
  };

  server.middleware.provideInlayHints = async (document, range, token, next) => {
    // The server has hints fetched again whenever a search or a setting changes its answers.
    server.announceChange();
    const hints = await next(document, range, token);
    const isCut = hints?.some(({ label }) => typeof label !== "string");
    const textDocument = { uri: document.uri.toString() };
    const overflows = isCut ? await server.request(overflowRequest, { textDocument }) : [];
    if (token.isCancellationRequested) return hints;

    const decorations: vscode.DecorationOptions[] = [];
    for (const { line, rows } of overflows) {
      if (!hasRoom(document, line, rows.length)) continue;
      const last = hints?.find(({ position }) => position.line === line);
      if (Array.isArray(last?.label)) last.label = last.label.slice(0, -1);
      decorations.push(...rows.map((row, index) => hanging(line, index + 1, row)));
    }
    drawn.set(document, decorations);
    draw();
    return hints;
  };

  return vscode.Disposable.from(
    type,
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.workspace.onDidChangeConfiguration(draw),
    // A change of language closes the document.
    vscode.workspace.onDidCloseTextDocument((document) => {
      drawn.delete(document);
      for (const editor of vscode.window.visibleTextEditors) {
        if (`${editor.document.uri}` === `${document.uri}`) editor.setDecorations(type, []);
      }
    }),
  );
}

function hasRoom(document: vscode.TextDocument, line: number, rows: number): boolean {
  const below = new vscode.Range(line + 1, 0, line + 1 + rows, 0);
  return rows <= MAX_ROWS && (line + 1 >= document.lineCount || !document.getText(below).trim());
}

function hanging(line: number, below: number, row: string): vscode.DecorationOptions {
  const drawing = row.trimStart();
  const left = row.length - drawing.length;
  return {
    range: new vscode.Range(line, 0, line, 0),
    renderOptions: {
      before: {
        contentText: drawing,
        color: new vscode.ThemeColor("editorInlayHint.foreground"),
        // The API has no field for a position, but passes this one on as CSS.
        textDecoration: `none; position: absolute; top: ${below}lh; left: ${left}ch; white-space: pre; pointer-events: none`,
      },
    },
  };
}
