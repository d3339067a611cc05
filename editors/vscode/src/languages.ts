import * as vscode from "vscode";
import manifest from "../package.json";

export const LANGUAGES = manifest.contributes.languages.map(({ id }) => id);

export function isPuzzle(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId);
}

export function activePuzzleEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isPuzzle(editor.document) ? editor : undefined;
}

/** The lines that make boards games. Only the server knows whether they are sound. */
export function gameLines(document: vscode.TextDocument): string[] {
  return document.getText().match(/\/\/\s*@game\b.*/g) ?? [];
}
