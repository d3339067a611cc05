import type * as vscode from "vscode";
import { LANGUAGES } from "../manifest";

export const MARKDOWN = "markdown";

export interface Fence {
  line: number;
  language: string;
}

const OPENING = new RegExp(`(?:\`\`\`|~~~)[ \\t]*(${LANGUAGES.join("|")})(?![\\w-])`, "gi");

const known = new WeakMap<vscode.TextDocument, { version: number; fences: Fence[] }>();

/** What looks like the start of a puzzle in a Markdown text. Only the server knows whether it is one. */
export function fencesIn(document: vscode.TextDocument): Fence[] {
  if (document.languageId !== MARKDOWN) return [];
  const { version } = document;
  const last = known.get(document);
  if (last?.version === version) return last.fences;
  const fences = [...document.getText().matchAll(OPENING)].map(({ 1: name = "", index }) => ({
    line: document.positionAt(index).line,
    language: name.toLowerCase(),
  }));
  known.set(document, { version, fences });
  return fences;
}
