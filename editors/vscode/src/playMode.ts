/** The play-mode toggle, and the status bar item that shows it beside a 0h n0 board. */

import * as vscode from "vscode";
import { gameLines } from "./languages";

const TOGGLE = "puzzleLsp.togglePlayMode";
const SETTING = "puzzleLsp.mode";

export function registerPlayMode(): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("mode", vscode.StatusBarAlignment.Right, 101);
  item.name = "Puzzle Mode";
  item.command = TOGGLE;
  update(item);
  return vscode.Disposable.from(
    item,
    vscode.commands.registerCommand(TOGGLE, toggle),
    vscode.window.onDidChangeVisibleTextEditors(() => update(item)),
    // A change of language opens the document anew.
    vscode.workspace.onDidOpenTextDocument(() => update(item)),
    vscode.workspace.onDidChangeTextDocument(() => update(item)),
    vscode.workspace.onDidChangeConfiguration(() => update(item)),
  );
}

function isPlaying(): boolean {
  return vscode.workspace.getConfiguration().get(SETTING) === "play";
}

async function toggle(): Promise<void> {
  const settings = vscode.workspace.getConfiguration();
  // A workspace's value would hide a change to the user's.
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const target = settings.inspect(SETTING)?.workspaceValue === undefined ? Global : Workspace;
  await settings.update(SETTING, isPlaying() ? "author" : "play", target);
}

function update(item: vscode.StatusBarItem): void {
  item.text = isPlaying() ? "$(eye-closed) Play Mode" : "$(eye) Author Mode";
  item.tooltip = isPlaying()
    ? "Solutions are hidden. Click to show them."
    : "Solutions are shown. Click to hide them and play.";
  // A game is in play mode whatever the setting says.
  const obeys = ({ document }: vscode.TextEditor) =>
    document.languageId === "ohno" && !hasOnlyGames(document);
  if (vscode.window.visibleTextEditors.some(obeys)) {
    item.show();
  } else {
    item.hide();
  }
}

function hasOnlyGames(document: vscode.TextDocument): boolean {
  const games = gameLines(document).length;
  return games > 0 && games > (document.getText().match(/^\s*===/gm)?.length ?? 0);
}
