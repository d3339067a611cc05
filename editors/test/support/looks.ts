/** Checks of how things look on a screen. */

import assert from "node:assert/strict";

/** Asserts that `rows` stand in `screen` one below the other, starting in one column. */
export function assertShowsBlock(screen: string, rows: string[]): void {
  const lines = screen.split("\n");
  const startsAt = (top: number, left: number) =>
    rows.every((row, i) => lines[top + i]?.padEnd(left + row.length).startsWith(row, left));
  const found = lines.some((line, top) => [...line].some((_, left) => startsAt(top, left)));
  assert.ok(found, `expected\n${rows.join("\n")}\non this screen:\n${screen}`);
}

export type Rgb = [red: number, green: number, blue: number];

export function hueOf([red, green, blue]: Rgb): "red" | "blue" | "other" {
  if (red - Math.max(green, blue) > 80) return "red";
  return blue - red > 80 && blue - green > 30 ? "blue" : "other";
}

/** Matches this text, and nothing longer. */
export function exactly(text: string): RegExp {
  return new RegExp(`^${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`);
}
