/** One puzzle's state: what the server last said, and what the user has done since. */

import type { Host, Shown } from "./host";
import type { Answer, Cell, Change, Description, Hint, Preview, Scene } from "./protocol";
import { contains, isSame, withChanges } from "./scene";

export class Session {
  /** The server's scene, with the strokes that it has yet to confirm. */
  scene: Scene | null = null;
  cursor: Cell | null = null;
  /** The cell under the pointer. */
  pointed: Cell | null = null;
  description: { cell: Cell; is: Description } | null = null;
  /** What the last action said, which lasts until the next edit. */
  note: Answer | null = null;
  /** On a plain board a hint opens on its move, so all its reasons go with that. */
  reasons: string | null = null;
  hasPainted = false;

  private stroke: Change[] = [];
  private readonly unconfirmed = new Set<Change[]>();
  private movesUnderWay = 0;
  private isDescribing = false;
  private isHintClosed = false;

  constructor(
    readonly host: Host,
    public shown: Shown,
    private readonly onChange: () => void,
  ) {}

  get preview(): Preview {
    return this.shown.preview;
  }

  get canEdit(): boolean {
    return this.preview.editable && !this.preview.stale && this.scene !== null;
  }

  get eraser(): string {
    return this.shown.palette[0]?.value ?? "";
  }

  get hint(): Hint | null {
    const isOutdated = this.stroke.length > 0 || this.unconfirmed.size > 0;
    return this.isHintClosed || isOutdated ? null : (this.preview.hint ?? null);
  }

  /** The cell that is described: the one under the pointer, or else at the cursor. */
  get inspected(): Cell | null {
    return this.pointed ?? this.cursor;
  }

  show(shown: Shown): void {
    const { preview } = shown;
    if (preview.version !== this.preview.version) this.note = null;
    if (!preview.hint || preview.hint.index !== this.preview.hint?.index) this.isHintClosed = false;
    this.shown = shown;
    // A binary model has no text, and so no cursor but ours.
    const isOurs = this.movesUnderWay > 0 || this.stroke.length > 0 || preview.version === null;
    if (!isOurs) this.cursor = preview.cursor;
    const isInside = (cell: Cell | null) => cell && preview.scene && contains(preview.scene, cell);
    if (!isInside(this.cursor)) this.cursor = null;
    if (!isInside(this.pointed)) this.pointed = null;
    this.redraw();
    void this.describe();
  }

  /** Adds to the stroke under way, which shows at once. */
  paint(changes: Change[]): void {
    if (!this.canEdit || changes.length === 0) return;
    this.stroke = this.stroke.concat(changes);
    this.hasPainted = true;
    this.note = null;
    this.redraw();
  }

  /** Ends the stroke, leaving the cursor on a cell. */
  async commit(cursor: Cell): Promise<void> {
    const { stroke } = this;
    this.stroke = [];
    if (stroke.length === 0) return this.moveCursor(cursor);
    this.unconfirmed.add(stroke);
    const written = this.host.set(stroke);
    void this.moveCursor(cursor);
    const answer = await written;
    this.unconfirmed.delete(stroke);
    if (!answer.ok) this.note = answer;
    this.redraw();
  }

  async moveCursor(cell: Cell): Promise<void> {
    this.cursor = cell;
    this.movesUnderWay += 1;
    this.onChange();
    void this.describe();
    await this.host.moveCursor(cell);
    this.movesUnderWay -= 1;
  }

  point(cell: Cell | null): void {
    if (isSame(cell, this.pointed)) return;
    this.pointed = cell;
    this.onChange();
    void this.describe();
  }

  async run(action: string, step?: number): Promise<void> {
    // A hint that was closed comes back where it was, and gives nothing more away.
    const isResumed = action === "hint" && this.isHintClosed && this.preview.game;
    const resumed = isResumed ? this.preview.hint?.index : undefined;
    this.tell(action, await this.host.run(action, step ?? resumed));
  }

  /** Shows what an action said. A hint that worked speaks through its steps instead. */
  tell(action: string, answer: Answer): void {
    const isHint = action === "hint" && answer.ok && Boolean(this.preview.hint);
    this.isHintClosed = !isHint;
    this.reasons = isHint && !this.preview.game ? (answer.message ?? null) : null;
    this.note = isHint ? null : answer;
    this.onChange();
  }

  refuse(message: string): void {
    this.note = { ok: false, message };
    this.onChange();
  }

  closeHint(): void {
    this.isHintClosed = true;
    this.note = null;
    this.onChange();
  }

  private redraw(): void {
    const { scene } = this.preview;
    this.scene = scene && withChanges(scene, [...this.unconfirmed, this.stroke].flat());
    this.onChange();
  }

  /** Keeps one question under way at most, however fast the pointer moves. */
  private async describe(): Promise<void> {
    if (this.isDescribing) return;
    const { inspected: cell, preview } = this;
    this.isDescribing = true;
    const is = cell && !preview.stale ? await this.host.describe(cell) : null;
    this.isDescribing = false;
    this.description = cell && is && { cell, is };
    this.onChange();
    if (!isSame(cell, this.inspected) || preview !== this.preview) await this.describe();
  }
}
