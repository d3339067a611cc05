import type { Look } from "../host";
import type { Answer, Cell } from "../protocol";
import type { Call, FromView, Seen, ToView } from "./channel";
import { Queue } from "./queue";
import { reasonOf } from "./reason";
import { write } from "./strokes";
import type { Position, PuzzleServer, Workspace } from "./workspace";

/** A puzzle in a file: the one at the cursor, or where there is no cursor, the one at `index`. */
export interface Subject {
  source: string;
  cursor?: Position;
  index?: number;
}

const POLL_MS = 150;

/** Keeps a view showing the server's preview of a subject, and carries out what it asks. */
export class Presenter {
  /** A binary file's whole scene is in the picture, and so is what to export. */
  showsScene = false;
  private look: Look = { side: "front", svg: false };
  private readonly queue = new Queue();
  /** Messages that wait for a preview that shows what they speak of. */
  private readonly held: ToView[] = [];
  private lastMove = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private state: "loading" | "idle" | "fetching" | "outdated" | "disposed" = "loading";

  constructor(
    private readonly server: PuzzleServer,
    private readonly workspace: Workspace,
    private readonly send: (message: ToView) => void,
    public subject: Subject,
  ) {}

  dispose(): void {
    this.state = "disposed";
    clearTimeout(this.timer);
  }

  show(subject: Subject): void {
    this.subject = subject;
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

  /** Runs an action after the strokes so far, and shows what it says beside the picture. */
  async perform(action: string, step?: number): Promise<void> {
    const answer = await this.queue.add(() => this.run(this.subject, action, step));
    this.hold({ kind: "tell", action, answer });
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
      case "newGame":
        return this.workspace.newGame();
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
    if (call.name === "moveCursor") this.lastMove = id;
    // An action works at the cursor, so the move before it is never dropped for a later one.
    if (call.name === "run") this.lastMove = 0;
    const isOvertaken = () => call.name === "moveCursor" && this.lastMove > id;
    const value = await this.queue
      .add(async () => (isOvertaken() ? undefined : this.carryOut(seen, call)))
      .catch((error): Answer => ({ ok: false, message: reasonOf(error) }));
    this.hold({ kind: "reply", id, value });
  }

  private async carryOut(seen: Seen, call: Call): Promise<unknown> {
    const { server, workspace } = this;
    const { source } = seen;
    if (call.name === "set") return write(server, workspace.textOf(source), seen, call.changes);
    if (source !== this.subject.source) return { ok: false };
    switch (call.name) {
      case "run":
        return this.run(this.subject, call.action, call.step);
      case "moveCursor": {
        const cursor = await this.moveCursor(seen, call.cell);
        if (cursor && source === this.subject.source) this.subject = { source, cursor };
        return undefined;
      }
      case "page":
        return this.turnTo({ ...seen, index: call.index });
      case "save":
        return workspace.save?.(source);
      case "undo":
      case "redo":
        return seen.version === null ? undefined : workspace.undoOrRedo(source, call.name);
      default:
        return undefined;
    }
  }

  /** Puts the text's cursor on a cell, if there is a text. Answers the cell's position. */
  private async moveCursor(seen: Seen, cell: Cell): Promise<Position | undefined> {
    const { source, index, version } = seen;
    if (version === null) return undefined;
    const range = await this.server.cell({ textDocument: { uri: source }, index, cell });
    if (range) await this.workspace.moveCursor(source, range.start);
    return range?.start;
  }

  /** In a text the cursor comes too, to the first cell of a grid or else of a model. */
  private async turnTo(seen: Seen): Promise<void> {
    const cursor =
      (await this.moveCursor(seen, [1, 1])) ?? (await this.moveCursor(seen, [1, 1, 1]));
    this.subject = { source: this.subject.source, cursor, index: seen.index };
  }

  private async run({ source, cursor }: Subject, action: string, step?: number): Promise<Answer> {
    if (!cursor) return { ok: false, message: "Put the cursor in this puzzle first." };
    return this.server.run({ uri: source, position: cursor, action, step, quiet: true });
  }

  private async update(): Promise<void> {
    this.state = "fetching";
    const due = this.held.splice(0);
    const message = await this.fetch().catch((error) => notice(reasonOf(error)));
    for (const each of [message, ...due]) this.post(each);
    this.rest(message.kind === "show" && message.shown.preview.pending);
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
    const { source, cursor, index } = this.subject;
    const preview = await this.server.preview({
      textDocument: { uri: source },
      position: cursor,
      index,
      scene: true,
      whole: true,
      ...this.look,
    });
    this.showsScene = preview?.whole ?? false;
    if (!preview) return notice("There is no puzzle here.");
    const { palette = [], takesNumbers } = (await this.server.palette(preview.language)) ?? {};
    const name = this.workspace.nameOf(source);
    return { kind: "show", shown: { source, name, preview, palette, takesNumbers } };
  }
}

function notice(text: string): ToView {
  return { kind: "notice", text };
}
