import * as path from "node:path";
import * as vscode from "vscode";
import type { Look } from "../../../views/src/host";
import { isSameUri } from "../documents";
import { reasonOf } from "../messages";
import { type Answer, describeRequest, previewRequest, toPosition } from "../protocol";
import { Queue } from "../queue";
import type { Server } from "../server";
import type { Call, FromWebview, Seen, ToWebview } from "./channel";
import { moveCursor, undoOrRedo, write } from "./edits";
import { loadPage } from "./page";

/** A puzzle in a file: the one at the cursor, or where there is no cursor, the one at `index`. */
export interface Subject {
  uri: vscode.Uri;
  cursor?: vscode.Position;
  index?: number;
}

const POLL_MS = 150;

/** Keeps a webview showing the server's preview of a subject, and carries out what it asks. */
export class PreviewView {
  private look: Look = { side: "front", svg: false };
  private readonly queue = new Queue();
  /** Messages that wait for a preview that shows what they speak of. */
  private readonly held: ToWebview[] = [];
  private lastMove = 0;
  private timer: NodeJS.Timeout | undefined;
  private state: "loading" | "idle" | "fetching" | "outdated" | "disposed" = "loading";

  constructor(
    private readonly server: Server,
    private readonly panel: vscode.WebviewPanel,
    extension: vscode.Uri,
    public subject: Subject,
  ) {
    const shows = (uri: vscode.Uri) => isSameUri(uri, this.subject.uri);
    const subscriptions = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromWebview) => this.receive(message)),
      server.onDidChange(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => shows(document.uri) && this.refresh(),
      ),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some(shows) && this.refresh()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("puzzleLsp")) this.refresh();
      }),
    );
    panel.onDidDispose(() => {
      this.state = "disposed";
      clearTimeout(this.timer);
      subscriptions.dispose();
    });
    loadPage(panel.webview, extension);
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

  private hold(message: ToWebview): void {
    this.held.push(message);
    this.refresh();
  }

  private async receive(message: FromWebview): Promise<void> {
    switch (message.kind) {
      case "ready":
        if (this.state === "loading") this.state = "idle";
        return this.refresh();
      case "look":
        this.look = message.look;
        return this.refresh();
      case "newGame":
        return vscode.commands.executeCommand("puzzleLsp.newGame");
      case "call":
        return this.reply(message.id, message.puzzle, message.call);
    }
  }

  private async reply(id: number, seen: Seen, call: Call): Promise<void> {
    if (call.name === "describe") {
      const params = { textDocument: { uri: seen.source }, index: seen.index, cell: call.cell };
      const value = await this.server.request(describeRequest, params).catch(() => null);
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
    const uri = vscode.Uri.parse(seen.source);
    if (call.name === "set") return write(this.server, seen, call.changes);
    if (!isSameUri(uri, this.subject.uri)) return { ok: false };
    switch (call.name) {
      case "run":
        return this.run(this.subject, call.action, call.step);
      case "moveCursor": {
        const cursor = seen.version !== null && (await moveCursor(this.server, seen, call.cell));
        if (cursor && isSameUri(uri, this.subject.uri)) this.subject = { uri, cursor };
        return undefined;
      }
      case "page":
        return this.turnTo({ ...seen, index: call.index });
      case "save":
        return vscode.workspace.save(uri).then(Boolean);
      case "undo":
      case "redo":
        return seen.version === null ? undefined : undoOrRedo(call.name, uri, this.panel);
      default:
        return undefined;
    }
  }

  /** In a text the cursor comes too, to the first cell of a grid or else of a model. */
  private async turnTo(seen: Seen): Promise<void> {
    const cursor =
      seen.version === null
        ? undefined
        : ((await moveCursor(this.server, seen, [1, 1])) ??
          (await moveCursor(this.server, seen, [1, 1, 1])));
    this.subject = { uri: this.subject.uri, cursor, index: seen.index };
  }

  private async run({ uri, cursor }: Subject, action: string, step?: number): Promise<Answer> {
    if (!cursor) return { ok: false, message: "Put the cursor in this puzzle first." };
    const argument = {
      uri: uri.toString(),
      position: toPosition(cursor),
      action,
      step,
      quiet: true,
    };
    return this.server.execute("puzzleLsp.run", argument);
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

  private post(message: ToWebview): void {
    if (this.state !== "disposed") void this.panel.webview.postMessage(message);
  }

  private async fetch(): Promise<ToWebview> {
    const { uri, cursor, index } = this.subject;
    const source = uri.toString();
    const preview = await this.server.request(previewRequest, {
      textDocument: { uri: source },
      position: cursor && toPosition(cursor),
      index,
      scene: true,
      ...this.look,
    });
    if (!preview) return notice("There is no puzzle here.");
    const { palette = [], takesNumbers } = (await this.server.language(preview.language)) ?? {};
    const name = path.posix.basename(uri.path);
    return { kind: "show", shown: { source, name, preview, palette, takesNumbers } };
  }
}

function notice(text: string): ToWebview {
  return { kind: "notice", text };
}
