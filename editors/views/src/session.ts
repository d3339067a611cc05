/** One puzzle's state: what the server last said, and what the user has done since. */

import { History } from "./game/history";
import { gameKey, keepMarks } from "./game/pencil";
import type { Host, PencilMarks } from "./host";
import type { ShownFile } from "./hosting/channel";
import type { Answer, Cell, Change, Description, Hint, Preview, Scene } from "./protocol";
import { cellAt, contains, isSame, withChanges } from "./scene";

/** One puzzle to show. */
export interface Shown extends ShownFile {
  preview: Preview;
}

export type UndoOrRedo = "undo" | "redo";

const CHANGED_ELSEWHERE = "That changed another part of this file.";
const STEPS = { undo: -1, redo: 1 };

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
  /** The pencil marks as the stroke under way leaves them. */
  private sketched: PencilMarks | undefined;
  /** What a game's pencil marks are kept under. */
  private game: string | undefined;
  private isStartingOver = false;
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
    return this.shown.language.palette[0]?.value ?? "";
  }

  get hint(): Hint | null {
    const isOutdated = this.stroke.length > 0 || this.unconfirmed.size > 0;
    return this.isHintClosed || isOutdated ? null : (this.preview.hint ?? null);
  }

  get marks(): PencilMarks {
    return this.sketched ?? this.host.memory.pencil?.[this.game ?? ""] ?? {};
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
    this.game = preview.game && preview.scene?.kind === "grid" ? gameKey(preview.scene) : undefined;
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

  /** Adds a pencil mark to the stroke under way. */
  sketch({ cell, value }: Change): void {
    this.sketched = { ...this.marks, [`${cell}`]: value };
    if (value === this.eraser) delete this.sketched[`${cell}`];
    this.onChange();
  }

  /** Drops the stroke under way. */
  cancel(): void {
    this.stroke = [];
    this.sketched = undefined;
    this.redraw();
  }

  /** Ends the stroke, leaving the cursor on a cell. */
  commit(cursor: Cell): void {
    void this.write();
    void this.moveCursor(cursor);
  }

  canUndoOrRedo(command: UndoOrRedo): boolean {
    return this.history?.canStep(STEPS[command]) ?? true;
  }

  async undoOrRedo(command: UndoOrRedo): Promise<void> {
    const { history, scene, preview } = this;
    if (!history) {
      await this.host.call({ name: command, cell: this.cursor });
      const isUnseen =
        preview.version !== this.preview.version && looksAlike(preview, this.preview);
      if (isUnseen && preview.count > 1) this.tell({ ok: true, message: CHANGED_ELSEWHERE });
      return;
    }
    if (!this.canEdit || this.isDrawing || scene?.kind !== "grid") return;
    const snapshot = history.step(STEPS[command]);
    if (!snapshot) return;
    this.sketched = snapshot.marks;
    this.paint(
      snapshot.values.flatMap((value, index) =>
        value && value !== scene.cells[index]?.value ? { cell: cellAt(scene, index), value } : [],
      ),
    );
    await this.write();
  }

  async moveCursor(cell: Cell): Promise<void> {
    if (!this.note?.ok && !isSame(cell, this.cursor)) this.note = null;
    this.cursor = cell;
    this.movesUnderWay += 1;
    this.onChange();
    void this.describe();
    await this.host.call({ name: "moveCursor", cell });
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
    // The moves and the pencil marks go in one undo step.
    if (action === "start-over") this.isStartingOver = true;
    // The cells of a puzzle in another program's format have no place in its text.
    const cell = this.preview.editable ? this.cursor : null;
    const answer = await this.host.call({ name: "run", action, cell, step: step ?? resumed });
    if (action === "start-over") {
      if (answer.ok) this.keep({});
      this.isStartingOver = false;
      this.redraw();
    }
    // A hint that worked speaks through its steps.
    const isHint = action === "hint" && answer.ok && Boolean(this.preview.hint);
    this.isHintClosed = !isHint;
    this.reasons = isHint && !this.preview.game ? (answer.message ?? null) : null;
    this.note = isHint ? null : answer;
    this.onChange();
  }

  tell(note: Answer): void {
    this.note = note;
    this.onChange();
  }

  closeHint(): void {
    this.isHintClosed = true;
    this.note = null;
    this.onChange();
  }

  redraw(): void {
    const { scene, stale } = this.preview;
    this.scene = scene && withChanges(scene, [...this.unconfirmed, this.stroke].flat());
    if (this.scene?.kind === "grid" && !stale && !this.isDrawing && !this.isStartingOver) {
      const values = this.scene.cells.map(({ value }) => value);
      this.history?.record({ values, marks: this.marks });
    }
    this.onChange();
  }

  private get isDrawing(): boolean {
    return this.stroke.length > 0 || this.sketched !== undefined;
  }

  private get history(): History | undefined {
    if (!this.game) return undefined;
    const { histories } = this.host;
    const key = `${this.shown.source} ${this.preview.index} ${this.game}`;
    if (!histories.has(key)) histories.set(key, new History());
    return histories.get(key);
  }

  private keep(marks: PencilMarks): void {
    if (!this.game) return;
    keepMarks(this.host.memory, this.game, marks);
    this.host.remember();
  }

  private async write(): Promise<void> {
    const { stroke, sketched } = this;
    if (!this.isDrawing) return;
    if (sketched) this.keep(sketched);
    if (stroke.length > 0) this.unconfirmed.add(stroke);
    this.cancel();
    if (stroke.length === 0) return;
    const answer = await this.host.call({ name: "set", changes: stroke });
    this.unconfirmed.delete(stroke);
    if (!answer.ok) this.note = answer;
    this.redraw();
  }

  /** Keeps one question under way at most, however fast the pointer moves. */
  private async describe(): Promise<void> {
    if (this.isDescribing) return;
    const { inspected: cell, preview } = this;
    this.isDescribing = true;
    const is = cell && !preview.stale ? await this.host.call({ name: "describe", cell }) : null;
    this.isDescribing = false;
    this.description = cell && is && { cell, is };
    this.onChange();
    if (!isSame(cell, this.inspected) || preview !== this.preview) await this.describe();
  }
}

function looksAlike(a: Preview, b: Preview): boolean {
  const looks = ({ title, count, scene }: Preview) => JSON.stringify([title, count, scene]);
  return looks(a) === looks(b);
}
