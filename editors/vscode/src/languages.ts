import * as vscode from "vscode";
import { gameLinesIn } from "../../views/src/hosting/games";
import manifest from "../package.json";

export const LANGUAGES = manifest.contributes.languages.map(({ id }) => id);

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
