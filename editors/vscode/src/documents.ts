/** Finds a document's editors, tabs and file. */

import * as vscode from "vscode";

/** The server's limit for a binary model, which is its highest. */
export const MAX_FILE_BYTES = 256 << 20;

/** A puzzle in a file: the one at `index`, or else the one at the cursor. */
export interface Place {
  uri: vscode.Uri;
  cursor?: vscode.Position;
  index?: number;
}

export function isSameUri(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

export function nameOf(uri: vscode.Uri): string {
  return uri.path.replace(/.*\//s, "");
}

/** Whether it is on the disk or in a file system of the workspace, where the server can read it. */
export function isFile({ scheme }: vscode.Uri): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return scheme === "file" || folders.some(({ uri }) => uri.scheme === scheme);
}

export function hasVirtualFolder(): boolean {
  return vscode.workspace.workspaceFolders?.some(({ uri }) => uri.scheme !== "file") ?? false;
}

export function documentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => isSameUri(document.uri, uri));
}

export function visibleEditorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find(
    (it) => it && isSameUri(it.document.uri, uri),
  );
}

export function placeOf(editor: vscode.TextEditor): Place {
  return { uri: editor.document.uri, cursor: editor.selection.active };
}

export function textTabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && isSameUri(input.uri, uri));
}

/** Whether any tab shows the text, alone or as a side of a comparison. */
export function isInTab(uri: vscode.Uri): boolean {
  const compared = vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) =>
      input instanceof vscode.TabInputTextDiff ? [input.original, input.modified] : [],
    );
  return textTabsOf(uri).length > 0 || compared.some((side) => isSameUri(side, uri));
}

export function columnOf(uri: vscode.Uri): vscode.ViewColumn {
  const column = visibleEditorOf(uri)?.viewColumn ?? textTabsOf(uri)[0]?.group.viewColumn;
  return column ?? vscode.ViewColumn.One;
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
    event((changed) => isSameUri(changed, uri) && listener());
  }
  // A deleted folder is reported alone, without its files.
  const deletions = vscode.workspace.createFileSystemWatcher("**", true, true);
  for (const event of [watcher.onDidDelete, deletions.onDidDelete]) {
    event((deleted) => `${uri.path}/`.startsWith(`${deleted.path}/`) && listener());
  }
  return vscode.Disposable.from(watcher, deletions);
}
