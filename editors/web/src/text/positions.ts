/** Between the protocol's lines and columns, and CodeMirror's offsets. */

import type { Text } from "@codemirror/state";
import type { Position, Range } from "vscode-languageserver-protocol";

export function positionAt(text: Text, offset: number): Position {
  const { number, from } = text.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

export function rangeAt(text: Text, { from, to }: { from: number; to: number }): Range {
  return { start: positionAt(text, from), end: positionAt(text, to) };
}

export function offsetOf(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export function spanOf(text: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetOf(text, start), to: offsetOf(text, end) };
}
