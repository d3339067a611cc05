/** What the picture does to the text. */

import type { Position, Workspace } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { columnOf, documentOf, showText, visibleEditorOf } from "../documents";

/** The buttons that ask a question first. */
export type Dialogs = Pick<Workspace, "start" | "export">;

const COLUMNS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

export function workspaceOf(panel: vscode.WebviewPanel, dialogs: Dialogs): Workspace {
  return {
    ...dialogs,
    textOf: documentOf,
    moveCursor,
    undoOrRedo: (source, command) => undoOrRedo(command, source, panel),
    save: async (source) => Boolean(await vscode.workspace.save(vscode.Uri.parse(source))),
  };
}

async function moveCursor(source: string, cursor: Position): Promise<void> {
  const now = visibleEditorOf(source)?.selection.active;
  if (now && !now.isEqual(now.with(cursor))) await showText(source, cursor);
}

/** VS Code undoes only in the editor that has the focus, so the text borrows it for a moment. */
async function undoOrRedo(
  command: "undo" | "redo",
  source: string,
  panel: vscode.WebviewPanel,
): Promise<void> {
  // Further back is the history of a closed text of the same name, which VS Code would trip over.
  const document = documentOf(source);
  if (command === "undo" && document?.isUntitled && !document.getText()) return;
  const column = columnOf(source);
  await showText(source);
  // As one command, since a click or a key between two would find the focus in the wrong place.
  const commands = [focusCommand(column), command, focusCommand(panel.viewColumn ?? column)];
  await vscode.commands.executeCommand("runCommands", { commands });
  if (panel.viewColumn === column) panel.reveal();
}

function focusCommand(column: vscode.ViewColumn): string {
  return `workbench.action.focus${COLUMNS[column - 1] ?? "Last"}EditorGroup`;
}
