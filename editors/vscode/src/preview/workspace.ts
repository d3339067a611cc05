/** What the picture does to the text. */

import type { Position, Workspace } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { columnOf, documentOf, nameOf, visibleEditorOf } from "../documents";
import { gameLines } from "../languages";

export function workspaceOf(panel: vscode.WebviewPanel): Workspace {
  const { parse } = vscode.Uri;
  return {
    nameOf: (source) => nameOf(parse(source)),
    textOf: (source) => documentOf(parse(source)),
    moveCursor: (source, cursor) => moveCursor(parse(source), cursor),
    undoOrRedo: (source, command) => undoOrRedo(command, parse(source), panel),
    save: async (source) => Boolean(await vscode.workspace.save(parse(source))),
    start: (_, starter) => {
      const name = starter.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
      void vscode.commands.executeCommand(`puzzleLsp.${name}`);
    },
    export: () => void vscode.commands.executeCommand("puzzleLsp.exportAs"),
  };
}

async function moveCursor(uri: vscode.Uri, { line, character }: Position): Promise<void> {
  const cursor = new vscode.Position(line, character);
  const editor = visibleEditorOf(uri);
  if (!editor || editor.selection.active.isEqual(cursor)) return;
  // Unlike setting `selection`, this ends only when the cursor has moved.
  await vscode.window.showTextDocument(editor.document, {
    viewColumn: editor.viewColumn,
    preserveFocus: true,
    selection: new vscode.Range(cursor, cursor),
  });
}

/** VS Code undoes only in the editor that has the focus, so the text borrows it for a moment. */
async function undoOrRedo(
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
