/** The play-mode toggle, and the status bar item that shows it beside a puzzle that can be played. */

import { isPlayable } from "puzzle-lsp-views/hosting/catalog";
import * as vscode from "vscode";
import { hasOnlyGames, languagesIn } from "./languages";
import type { Server } from "./server";

const TOGGLE = "puzzleLsp.togglePlayMode";
const SETTING = "puzzleLsp.mode";

export function registerPlayMode(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("mode", vscode.StatusBarAlignment.Right, 101);
  item.name = "Puzzle Mode";
  item.command = TOGGLE;
  const refresh = () => update(item, server);
  return vscode.Disposable.from(
    item,
    vscode.commands.registerCommand(TOGGLE, toggle),
    server.onDidRestart(refresh),
    vscode.window.onDidChangeVisibleTextEditors(refresh),
    // A change of language opens the document anew.
    vscode.workspace.onDidOpenTextDocument(refresh),
    vscode.workspace.onDidChangeTextDocument(refresh),
    vscode.workspace.onDidChangeConfiguration(refresh),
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

function update(item: vscode.StatusBarItem, server: Server): void {
  item.text = isPlaying() ? "$(eye-closed) Play Mode" : "$(eye) Author Mode";
  item.tooltip = isPlaying()
    ? "Solutions are hidden. Click to show them."
    : "Solutions are shown. Click to hide them and play.";
  const playable = server.catalog.filter(isPlayable).map(({ name }) => name);
  // A game is in play mode whatever the setting says.
  const obeys = ({ document }: vscode.TextEditor) =>
    languagesIn(document).some((name) => playable.includes(name)) && !hasOnlyGames(document);
  if (vscode.window.visibleTextEditors.some(obeys)) {
    item.show();
  } else {
    item.hide();
  }
}
