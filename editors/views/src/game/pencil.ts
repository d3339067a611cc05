/** A player's pencil marks, which never reach the text. */

import type { Memory, PencilMarks } from "../host";
import type { GridScene } from "../protocol";
import { isGiven } from "../scene";

const MAX_GAMES = 200;

/** The givens know a game wherever it is saved or moved. */
export function gameKey({ size, cells }: GridScene): string {
  return `${size}:${cells.map((cell) => (isGiven(cell) ? cell.value : ""))}`;
}

export function keepMarks(memory: Memory, game: string, marks: PencilMarks): void {
  const games = Object.entries(memory.pencil ?? {}).filter(([other]) => other !== game);
  if (Object.keys(marks).length > 0) games.push([game, marks]);
  memory.pencil = Object.fromEntries(games.slice(-MAX_GAMES));
}
