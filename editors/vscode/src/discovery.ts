/** Finds out when a window first has a puzzle, so that other windows never run the server. */

import * as vscode from "vscode";
import { anyCase, hasPuzzles } from "./languages";
import { LANGUAGES } from "./manifest";

const PUZZLES = `**/*.{${LANGUAGES.map(anyCase).join()}}`;

/** A build makes many files, and one search serves them all. */
const SEARCH_DELAY_MS = 2000;

export function onFirstPuzzle(listener: () => void): vscode.Disposable {
  const { workspace } = vscode;
  const watcher = workspace.createFileSystemWatcher("**", false, true, true);
  let timer: ReturnType<typeof setTimeout> | undefined;

  const found = () => {
    subscriptions.dispose();
    listener();
  };
  const search = async () => {
    timer = undefined;
    const isOpen = workspace.textDocuments.some(hasPuzzles);
    if (isOpen || (await workspace.findFiles(PUZZLES, undefined, 1)).length > 0) found();
  };
  const subscriptions = vscode.Disposable.from(
    watcher,
    // A folder that is moved in is reported alone, and its name may look like any file's.
    watcher.onDidCreate(() => {
      timer ??= setTimeout(() => void search(), SEARCH_DELAY_MS);
    }),
    workspace.onDidChangeWorkspaceFolders(search),
    workspace.onDidOpenTextDocument((document) => hasPuzzles(document) && found()),
    workspace.onDidChangeTextDocument(({ document }) => hasPuzzles(document) && found()),
    { dispose: () => clearTimeout(timer) },
  );
  void search();
  return subscriptions;
}
