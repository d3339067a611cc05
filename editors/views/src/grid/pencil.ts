/** A player's pencil marks, which never reach the text. */

import type { Memory } from "../host";
import type { Cell, GridScene } from "../protocol";
import type { Session } from "../session";
import { has } from "./art";

const GAMES_KEPT = 20;

export class Pencil {
  constructor(
    private readonly session: Session,
    private readonly memory: Memory,
  ) {}

  /** The symbol pencilled in each cell, by `row,column`. */
  marks(): Record<string, string> {
    return this.session.preview.game ? (this.memory.pencil?.[this.game()] ?? {}) : {};
  }

  mark(cell: Cell, value: string): void {
    const marks = { ...this.marks(), [`${cell}`]: value };
    if (value === this.session.eraser) delete marks[`${cell}`];
    this.keep(marks);
  }

  clear(): void {
    this.keep({});
  }

  private keep(marks: Record<string, string>): void {
    const game = this.game();
    const others = Object.entries(this.memory.pencil ?? {}).filter(([other]) => other !== game);
    this.memory.pencil = Object.fromEntries([...others, [game, marks]].slice(-GAMES_KEPT));
    this.session.host.remember(this.memory);
  }

  /** The givens know a game wherever it is saved or moved. */
  private game(): string {
    const { size, cells } = this.session.preview.scene as GridScene;
    return `${size}:${cells.map((cell) => (has(cell, "given") ? cell.value : ""))}`;
  }
}
