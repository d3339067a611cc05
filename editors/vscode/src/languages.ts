import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import * as vscode from "vscode";
import { LANGUAGES } from "./manifest";
import { fencesIn } from "./markdown/fences";

/** A glob for a name in small or capital letters. */
export function anyCase(name: string): string {
  return name.replace(/[a-z]/g, (c) => `[${c}${c.toUpperCase()}]`);
}

/** Whether the whole document is in one of our languages, as Markdown is not. */
export function isPuzzleFile(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId);
}

export function languagesIn(document: vscode.TextDocument | undefined): string[] {
  if (!document) return [];
  return isPuzzleFile(document)
    ? [document.languageId]
    : fencesIn(document).map(({ language }) => language);
}

export function hasPuzzles(document: vscode.TextDocument | undefined): boolean {
  return languagesIn(document).length > 0;
}

export function activePuzzleEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return hasPuzzles(editor?.document) ? editor : undefined;
}

export function hasGame(document: vscode.TextDocument): boolean {
  return gameLinesIn(document.getText()).length > 0;
}

export function hasOnlyGames(document: vscode.TextDocument): boolean {
  const text = document.getText();
  const dividers = text.match(/^\s*===/gm)?.length ?? 0;
  return gameLinesIn(text).length >= languagesIn(document).length + dividers;
}
