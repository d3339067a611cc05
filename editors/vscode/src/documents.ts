/** Finds a document's editors, tabs and file. A `source` is its URI, as VS Code writes it. */

import type { Subject } from "puzzle-lsp-views/hosting/presenter";
import type { Position } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { toPosition } from "./protocol";

/** The server's limit for a binary model, which is its highest. */
export const MAX_FILE_BYTES = 256 << 20;

/** Whether it is on the disk or in a file system of the workspace, where the server can read it. */
export function isFile({ scheme }: vscode.Uri): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return scheme === "file" || folders.some(({ uri }) => uri.scheme === scheme);
}

export function hasVirtualFolder(): boolean {
  return vscode.workspace.workspaceFolders?.some(({ uri }) => uri.scheme !== "file") ?? false;
}

export function documentOf(source: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => `${uri}` === source);
}

export function visibleEditorOf(source: string): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((it) => `${it?.document.uri}` === source);
}

export function subjectOf({ document, selection }: vscode.TextEditor): Subject {
  return { source: `${document.uri}`, cursor: toPosition(selection.active) };
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

export function textTabsOf(source: string): vscode.Tab[] {
  return allTabs().filter(
    ({ input }) => input instanceof vscode.TabInputText && `${input.uri}` === source,
  );
}

/** Whether any tab shows the text, alone or as a side of a comparison. */
export function isInTab(source: string): boolean {
  const compared = allTabs().flatMap(({ input }) =>
    input instanceof vscode.TabInputTextDiff ? [`${input.original}`, `${input.modified}`] : [],
  );
  return textTabsOf(source).length > 0 || compared.includes(source);
}

export function columnOf(source: string): vscode.ViewColumn {
  const column = visibleEditorOf(source)?.viewColumn ?? textTabsOf(source)[0]?.group.viewColumn;
  return column ?? vscode.ViewColumn.One;
}

/** Shows a text in its own column, and leaves the focus alone. It ends once the cursor has moved. */
export async function showText(source: string, cursor?: Position): Promise<void> {
  const at = cursor && new vscode.Position(cursor.line, cursor.character);
  const document = documentOf(source);
  if (!document) return;
  await vscode.window.showTextDocument(document, {
    viewColumn: columnOf(source),
    preserveFocus: true,
    selection: at && new vscode.Range(at, at),
  });
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  try {
    await vscode.workspace.fs.stat(uri);
    return true;
  } catch {
    return false;
  }
}

/** Calls back when the file is written, made or deleted. */
export function watchFile(uri: vscode.Uri, listener: () => void): vscode.Disposable {
  // The whole folder, since a file's own name may hold the special characters of a glob.
  const folder = new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*");
  const watcher = vscode.workspace.createFileSystemWatcher(folder);
  for (const event of [watcher.onDidChange, watcher.onDidCreate]) {
    event((changed) => `${changed}` === `${uri}` && listener());
  }
  // A deleted folder is reported alone, without its files.
  const deletions = vscode.workspace.createFileSystemWatcher("**", true, true);
  for (const event of [watcher.onDidDelete, deletions.onDidDelete]) {
    event((deleted) => `${uri.path}/`.startsWith(`${deleted.path}/`) && listener());
  }
  return vscode.Disposable.from(watcher, deletions);
}
