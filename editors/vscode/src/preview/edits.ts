/** What the picture does to the text. */

import * as vscode from "vscode";
import type { Change } from "../../../views/src/protocol";
import { columnOf, documentOf, visibleEditorOf } from "../documents";
import { gameLines } from "../languages";
import { type Answer, type Cell, cellRequest, previewRequest } from "../protocol";
import type { Server } from "../server";
import type { Seen } from "./channel";

const CHANGED = { ok: false, message: "The text changed meanwhile, so that was not written." };

/** The latest run of versions that only strokes made. */
const painted = new WeakMap<vscode.TextDocument, { from: number; to: number }>();

/** Writes a stroke. The text may have changed since it was drawn, but must have kept its shape. */
export async function write(server: Server, seen: Seen, cells: Change[]): Promise<Answer> {
  const { source: uri, index } = seen;
  const document = documentOf(vscode.Uri.parse(uri));
  while (document && !document.isClosed) {
    const { version } = document;
    const run = painted.get(document);
    const from = run?.to === version ? run.from : version;
    if (seen.version === null || seen.version < from) {
      const now = await server.request(previewRequest, {
        textDocument: { uri },
        index,
        scene: true,
      });
      if (`${now?.scene?.size}` !== seen.size) break;
    }
    const answer = await server.execute("puzzleLsp.set", { uri, version, index, cells });
    if (answer.ok) painted.set(document, { from, to: version + 1 });
    if (answer.ok || document.version === version) return answer;
  }
  return CHANGED;
}

/** Puts the text's cursor on a cell, leaving the focus where it is. Answers the cell's position. */
export async function moveCursor(
  server: Server,
  seen: Seen,
  cell: Cell,
): Promise<vscode.Position | undefined> {
  const { source, index } = seen;
  const range = await server.request(cellRequest, { textDocument: { uri: source }, index, cell });
  if (!range) return undefined;
  const cursor = new vscode.Position(range.start.line, range.start.character);
  const editor = visibleEditorOf(vscode.Uri.parse(source));
  if (editor && !editor.selection.active.isEqual(cursor)) {
    // Unlike setting `selection`, this ends only when the cursor has moved.
    await vscode.window.showTextDocument(editor.document, {
      viewColumn: editor.viewColumn,
      preserveFocus: true,
      selection: new vscode.Range(cursor, cursor),
    });
  }
  return cursor;
}

/** VS Code undoes only in the editor that has the focus, so the text borrows it for a moment. */
export async function undoOrRedo(
  command: "undo" | "redo",
  uri: vscode.Uri,
  panel: vscode.WebviewPanel,
): Promise<void> {
  const document = documentOf(uri);
  if (!document) return;
  const run = async (command: string) => {
    const { version } = document;
    // A second click on the button can take the focus back too early.
    for (let tries = 0; tries < 3 && document.version === version; tries++) {
      await vscode.window.showTextDocument(document, columnOf(uri));
      await vscode.commands.executeCommand(command);
    }
  };
  const games = gameLines(document).length;
  await run(command);
  // A player who takes back every move should not take back the game as well.
  if (command === "undo" && gameLines(document).length < games) await run("redo");
  panel.reveal();
}
