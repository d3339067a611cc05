import type { PencilMarks } from "../host";

/** A game at one moment. */
export interface Snapshot {
  values: (string | null)[];
  marks: PencilMarks;
}

/**
 * What Undo and Redo walk through in a game. The text's own history would not do: it has no pencil
 * marks, it mixes the games of a pack, and it reaches back to before the game began.
 */
export class History {
  private snapshots: Snapshot[] = [];
  private now = -1;

  /** Notes the game as it stands, however it came to be so. */
  record(snapshot: Snapshot): void {
    if (JSON.stringify(snapshot) === JSON.stringify(this.snapshots[this.now])) return;
    this.now += 1;
    this.snapshots = [...this.snapshots.slice(0, this.now), snapshot];
  }

  canStep(by: number): boolean {
    return this.snapshots[this.now + by] !== undefined;
  }

  step(by: number): Snapshot | undefined {
    if (!this.canStep(by)) return undefined;
    this.now += by;
    return this.snapshots[this.now];
  }
}
