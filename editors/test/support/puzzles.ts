/** The puzzles that every editor is tried on, and what each editor must show of them. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Puzzle {
  file: string;
  lines: string[];
  /** The lines with their inlay hints. */
  hinted: string[];
  lens: RegExp;
  /** A cell, counted from 1. Hover is asked here, and `broken` and `edited` are typed over it. */
  at: [line: number, column: number];
  hover: RegExp;
  broken: { character: string; message: RegExp };
  edited: { character: string; preview: string[]; status: RegExp };
  preview: string[];
  solved: string[];
}

export const BOARD: Puzzle = {
  file: "demo.ohno",
  lines: [".1..", "..1.", "....", "22#2"],
  hinted: [".1..   O1##", "..1.   ##1O", "....   OO#O", "22#2   22#2"],
  lens: /4×4 · one solution/,
  at: [1, 2],
  hover: /sees/i,
  broken: { character: "9", message: /at most/ },
  edited: { character: ".", preview: ["??"], status: /solutions/ },
  preview: ["O1##", "##1O", "OO#O", "22#2"],
  solved: ["O1##", "##1O", "OO#O", "22#2"],
};

/** The board, as a game that has just begun. */
export const GAME = [`// @game ${BOARD.lines.join("/")}`, ...BOARD.lines];

export const ROOM: Puzzle = {
  file: "store.chest",
  lines: ["CC...", ".....", "#..C."],
  hinted: ["CC...   CC.**", ".....   ..***", "#..C.   #**C*"],
  lens: /3 chests · 8 placeable/,
  at: [1, 3],
  hover: /double chest/,
  broken: { character: "C", message: /chests are joined/ },
  edited: { character: "#", preview: ["CC#**", "..***", "#**C*"], status: /3 chests/ },
  preview: ["CC.**", "..***", "#**C*"],
  solved: ["CC.**", "..***", "#**C*"],
};

export const STEP = [
  "  +----+",
  " /    /|-+----+",
  "+----+ |     /|",
  "|    | +----+ |",
  "|    | |    | +",
  "+    + |    |/",
  "|    | +----+",
  "|    |/",
  "+----+",
];

const SLAB = ["    +----+----+", "   /         /|", "  +    +----+ |"];

const STEP_LINES = ["[", " [[0,0],", "  [1,0]]", " [[1,1],", "  [1,0]],", "]"];

/** Its drawing is taller than its text, so `hinted` runs past the last line. */
export const MODEL: Puzzle = {
  file: "step.vox",
  lines: STEP_LINES,
  hinted: STEP.map((row, line) => (STEP_LINES[line] ?? "").padEnd(12) + row),
  lens: /2×2×2 · 4 voxels/,
  at: [3, 4],
  hover: /layer 1/i,
  broken: { character: "7", message: /is not a voxel/ },
  edited: { character: "0", preview: SLAB, status: /3 voxels/ },
  preview: STEP,
  solved: [...STEP_LINES, ...STEP.map((row) => `// ${row}`)],
};

export const PUZZLES = [BOARD, ROOM, MODEL];

export const FIXTURES = join(import.meta.dirname, "../../../test-fixtures");

/** A MagicaVoxel file of two placed parts. */
export const SCENE = {
  path: join(FIXTURES, "foreign/two-parts.vox"),
  drawing: readFileSync(join(FIXTURES, "foreign/two-parts.vox.scene"), "utf8"),
};

/** The recorded cases of a language, with answers from independent solvers. */
export function cases(language: string): { set: string; text: string }[] {
  const lines = readFileSync(join(FIXTURES, `cases/${language}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export const MARKUP_TITLE = '<img src=x onerror="alert(1)"> <b>100%{1+1}</b>';

export function textOf(lines: string[]): string {
  return `${lines.join("\n")}\n`;
}

/** Each puzzle's file, and others that several editors need. */
export const FILES = {
  ...Object.fromEntries(PUZZLES.map(({ file, lines }) => [file, textOf(lines)])),
  "colours.ohno": textOf(["O#", "O."]),
  "wide.chest": textOf([".".repeat(50)]),
  "empty.chest": textOf(Array(5).fill(".....")),
  "markup.ohno": textOf([`// ${MARKUP_TITLE}`, ...BOARD.lines]),
  "mistake.ohno": textOf([".1..", "..1.", "#...", "22#2"]),
  // Its next hint is a long chain of reasoning.
  "expert.ohno": textOf([
    "....O3..#",
    "5O5O....4",
    "....5.3.O",
    ".....6.5.",
    "36.4.5...",
    "....6....",
    "..5...55.",
    ".....6..#",
    "..6...5..",
  ]),
  "LOUD.OHNO": textOf(BOARD.lines),
};
