import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import * as vscode from "vscode";
import manifest from "../package.json";

export const LANGUAGES = manifest.contributes.languages.map(({ id }) => id);

/** A glob for a name in small or capital letters. */
export function anyCase(name: string): string {
  return name.replace(/[a-z]/g, (c) => `[${c}${c.toUpperCase()}]`);
}

export function isPuzzle(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId);
}

export function activePuzzleEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isPuzzle(editor.document) ? editor : undefined;
}

export function gameLines(document: vscode.TextDocument): RegExpExecArray[] {
  return gameLinesIn(document.getText());
}
