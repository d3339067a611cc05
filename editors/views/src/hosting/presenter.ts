import type { Answer, Cell, SentPreview } from "../protocol";
import { NEW_GAME } from "./catalog";
import type { Call, Entry, FromView, Look, Seen, ToView } from "./channel";
import { Queue } from "./queue";
import { reasonOf } from "./reason";
import { write } from "./strokes";
import {
  fileNameOf,
  type Position,
  type PuzzleServer,
  type Selection,
  type Workspace,
} from "./workspace";

/** A puzzle in a file: the one at `index`, or else the one at the cursor. */
export interface Subject {
  source: string;
  cursor?: Position;
  index?: number;
}

const POLL_MS = 150;
const MAX_LISTED = 200;
const END: Position = { line: 2 ** 31 - 1, character: 0 };

/** Keeps a view showing the server's preview of a subject, and carries out what it asks. */
export class Presenter {
  private preview: SentPreview | null = null;
  private look: Look = { side: "front", svg: false };
  private readonly queue = new Queue();
  /** Messages that wait for a preview that shows what they speak of. */
  private readonly held: ToView[] = [];
  private lastMove = 0;
  /** The picture is changing the text, so it is not the user who moves the cursor. */
  private isEditing = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private state: "loading" | "idle" | "fetching" | "outdated" | "disposed" = "loading";

  constructor(
    private readonly server: PuzzleServer,
    private readonly workspace: Workspace,
    private readonly send: (message: ToView) => void,
    public subject: Subject,
  ) {}

  /** What is in the picture, and so what to export. */
  get selection(): Selection {
    return { index: this.preview?.index ?? 0, side: this.look.side, whole: true };
  }

  dispose(): void {
    this.state = "disposed";
    clearTimeout(this.timer);
  }

  show(subject: Subject): void {
    const isKept = this.isEditing && subject.source === this.subject.source;
    this.subject = isKept ? { ...subject, index: this.subject.index } : subject;
    this.refresh();
  }

  /** Shows a puzzle, and brings the text's cursor to it. */
  async open(source: string, index: number): Promise<void> {
    this.show({ source, index });
    await this.queue.add(() => this.turnTo(source, index));
    this.refresh();
  }

  /** Keeps one request under way at most, so that fast typing never builds a queue. */
  refresh(delay = 0): void {
    if (this.state === "fetching") this.state = "outdated";
    if (this.state !== "idle") return;
    clearTimeout(this.timer);
    // Even with no delay, this lets the language client send an edit before we ask about it.
    this.timer = setTimeout(() => void this.update(), delay);
  }

  /** Has the view run an action on the subject, as its own button would. */
  perform(action: string, step?: number): void {
    this.hold({ kind: "perform", action, step });
  }

  async receive(message: FromView): Promise<void> {
    switch (message.kind) {
      case "ready":
        if (this.state === "loading") this.state = "idle";
        return this.refresh();
      case "look":
        if (JSON.stringify(this.look) === JSON.stringify(message.look)) return;
        this.look = message.look;
        return this.refresh();
      case "call":
        return this.reply(message.id, message.puzzle, message.call);
    }
  }

  private hold(message: ToView): void {
    this.held.push(message);
    this.refresh();
  }

  private async reply(id: number, seen: Seen, call: Call): Promise<void> {
    if (call.name === "describe") {
      const params = { textDocument: { uri: seen.source }, index: seen.index, cell: call.cell };
      const value = await this.server.describe(params).catch(() => null);
      return this.post({ kind: "reply", id, value });
    }
    if (call.name === "list") {
      return this.post({ kind: "reply", id, value: await this.list(seen).catch(() => []) });
    }
    if (call.name === "moveCursor") this.lastMove = id;
    const isOvertaken = () => call.name === "moveCursor" && this.lastMove > id;
    const value = await this.queue
      .add(async () => (isOvertaken() ? undefined : this.carryOut(seen, call)))
      .catch((error): Answer => ({ ok: false, message: reasonOf(error) }));
    this.hold({ kind: "reply", id, value });
  }

  private async carryOut(seen: Seen, call: Call): Promise<unknown> {
    const { server, workspace } = this;
    const { source, index } = seen;
    if (call.name === "set") return write(server, workspace.textOf(source), seen, call.changes);
    if (source !== this.subject.source) return { ok: false };
    switch (call.name) {
      case "run":
        return this.editing(seen, () => this.run(seen, call.action, call.cell, call.step));
      case "undo":
      case "redo":
        return this.editing(seen, () => this.undoOrRedo(seen, call.name, call.cell));
      case "playAnother":
        return this.editing(seen, () => this.playAnother(source));
      case "moveCursor":
        return this.moveCursor(source, index, call.cell);
      case "page":
        return this.turnTo(source, "index" in call.to ? call.to.index : this.after(call.to.by));
      case "start":
        return workspace.start(source, call.starter);
      case "export":
        return workspace.export(source, call.exporter, this.selection);
      case "save":
        return workspace.save?.(source);
      default:
        return undefined;
    }
  }

  /** The picture stays on its puzzle, wherever the edit leaves the text's cursor. */
  private async editing<T>({ index }: Seen, edit: () => Promise<T>): Promise<T> {
    this.subject = { ...this.subject, index };
    this.isEditing = true;
    try {
      return await edit();
    } finally {
      this.isEditing = false;
    }
  }

  private run(seen: Seen, action: string, cell: Cell | null, step?: number): Promise<Answer> {
    const { source: uri, index } = seen;
    return this.server.run({ uri, index, cell: cell ?? undefined, action, step, quiet: true });
  }

  private async undoOrRedo(seen: Seen, command: "undo" | "redo", cell: Cell | null): Promise<void> {
    const { source, index, version } = seen;
    if (version === null) return;
    const isPack = (this.preview?.count ?? 0) > 1;
    await this.workspace.undoOrRedo(source, command);
    if (isPack && !(cell && (await this.moveCursor(source, index, cell)))) {
      await this.turnTo(source, index);
    }
  }

  /** Adds a game of the same size and difficulty to the file, and shows it. */
  private async playAnother(uri: string): Promise<Answer> {
    const { grid, game, language, index: shown, count = 1 } = this.preview ?? {};
    // It goes at the end of a pack, but in Markdown it stays in its fence.
    const index = this.workspace.textOf(uri)?.languageId === language ? count - 1 : shown;
    const options = { size: grid?.join("x"), difficulty: game?.difficulty ?? undefined };
    const argument = { uri, index, action: NEW_GAME, ...options, quiet: true };
    const answer = await this.server.run(argument);
    if (answer.ok) await this.turnTo(uri, answer.index ?? count);
    return answer;
  }

  /** Counts from where the last turn led, which the view may not show yet. */
  private after(by: number): number {
    const { index = 0, count = 1 } = this.preview ?? {};
    return ((this.subject.index ?? index) + count + by) % count;
  }

  /** Puts the text's cursor on a cell. Answers whether there is a text, and such a cell. */
  private async moveCursor(source: string, index: number, cell: Cell): Promise<boolean> {
    if (!this.workspace.textOf(source)) return false;
    const range = await this.server.cell({ textDocument: { uri: source }, index, cell });
    // A closed picture's text may be closing too, and moving its cursor would open it again.
    if (!range || this.state === "disposed") return false;
    await this.workspace.moveCursor(source, range.start);
    if (source === this.subject.source) this.subject = { source, index, cursor: range.start };
    return true;
  }

  /** The text's cursor comes too, to the first cell of a grid or else of a model. */
  private async turnTo(source: string, index: number): Promise<void> {
    if (await this.moveCursor(source, index, [1, 1])) return;
    if (await this.moveCursor(source, index, [1, 1, 1])) return;
    if (source === this.subject.source) this.subject = { source, index };
  }

  /** The puzzles of the file. Of a very long one, those near the one that is shown. */
  private async list({ source, index: shown }: Seen): Promise<Entry[]> {
    const first = Math.max(0, shown - MAX_LISTED / 2);
    const entries: Entry[] = [];
    for (let index = first; index < first + MAX_LISTED; index++) {
      const textDocument = { uri: source };
      const preview = await this.server.preview({ textDocument, index, scene: true, whole: true });
      if (!preview) break;
      entries.push({ index, title: preview.title, game: preview.game });
    }
    return entries;
  }

  private async update(): Promise<void> {
    this.state = "fetching";
    const due = this.held.splice(0);
    const message = await this.fetch().catch((error) => notice(reasonOf(error)));
    for (const each of [message, ...due]) this.post(each);
    this.rest(message.kind === "show" && message.preview.pending);
  }

  private rest(isPending: boolean): void {
    if (this.state === "disposed") return;
    const isOutdated = this.state === "outdated";
    this.state = "idle";
    if (isOutdated) this.refresh();
    else if (isPending) this.refresh(POLL_MS);
  }

  private post(message: ToView): void {
    if (this.state !== "disposed") this.send(message);
  }

  private async fetch(): Promise<ToView> {
    const { source } = this.subject;
    const preview = await this.previewOf(this.subject);
    this.preview = preview;
    const text = this.workspace.textOf(source);
    const language = await this.server.language(preview?.language ?? text?.languageId ?? "");
    const file = language && { source, name: fileNameOf(source), language };
    if (file && preview) return { kind: "show", file, preview };
    if (file && text) return { kind: "empty", file, version: text.version };
    return notice("There is no puzzle here.");
  }

  private async previewOf({ source, cursor, index }: Subject): Promise<SentPreview | null> {
    const textDocument = { uri: source };
    const ask = (place: { position: Position } | { index: number }) =>
      this.server.preview({ textDocument, ...place, scene: true, whole: true, ...this.look });
    const atCursor = cursor && (await ask({ position: cursor }));
    if (atCursor && (index ?? atCursor.index) === atCursor.index) return atCursor;
    // A pack that has become too short for the index shows its last puzzle.
    return (await ask({ index: index ?? 0 })) ?? ask({ position: END });
  }
}

function notice(text: string): ToView {
  return { kind: "notice", text };
}
