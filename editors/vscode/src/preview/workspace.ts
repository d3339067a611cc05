/** What the picture does to the text. */

import type { Position, Workspace } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { columnOf, documentOf, nameOf, visibleEditorOf } from "../documents";

/** The buttons that ask a question first. */
export type Dialogs = Pick<Workspace, "start" | "export">;

const COLUMNS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

export function workspaceOf(panel: vscode.WebviewPanel, dialogs: Dialogs): Workspace {
  const { parse } = vscode.Uri;
  return {
    nameOf: (source) => nameOf(parse(source)),
    textOf: (source) => documentOf(parse(source)),
    moveCursor: (source, cursor) => moveCursor(parse(source), cursor),
    undoOrRedo: (source, command) => undoOrRedo(command, parse(source), panel),
    save: async (source) => Boolean(await vscode.workspace.save(parse(source))),
    start: dialogs.start,
    export: dialogs.export,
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
  // Further back is the history of a closed text of the same name, which VS Code would trip over.
  const document = documentOf(uri);
  if (command === "undo" && document?.isUntitled && !document.getText()) return;
  const column = columnOf(uri);
  await vscode.window.showTextDocument(uri, { viewColumn: column, preserveFocus: true });
  // As one command, since a click or a key between two would find the focus in the wrong place.
  const commands = [focusCommand(column), command, focusCommand(panel.viewColumn ?? column)];
  await vscode.commands.executeCommand("runCommands", { commands });
  if (panel.viewColumn === column) panel.reveal();
}

function focusCommand(column: vscode.ViewColumn): string {
  return `workbench.action.focus${COLUMNS[column - 1] ?? "Last"}EditorGroup`;
}
