import type { Host, Memory } from "./host";
import type { Call, FromView, Seen, ToView } from "./hosting/channel";
import { unpacked } from "./packed";
import type { Answer, Description } from "./protocol";
import { PuzzleView } from "./view";

export interface Connection {
  send(message: FromView): void;
  memory: Memory;
  /** Called when the memory or the file changes. */
  remember(memory: Memory, source: string): void;
}

/** A view whose host is a `Presenter`, which may be in another process. */
export class PresentedView {
  private readonly view: PuzzleView;
  private readonly waiting = new Map<number, (value: unknown) => void>();
  private calls = 0;
  /** Each call names the puzzle that the user saw, since the presenter may have moved on. */
  private seen: Seen = { source: "", index: 0, version: null, size: "" };

  constructor(
    root: HTMLElement,
    private readonly connection: Connection,
  ) {
    const { send, memory, remember } = connection;
    const host: Host = {
      set: (changes) => this.call<Answer>({ name: "set", changes }),
      run: (action, step) => this.call<Answer>({ name: "run", action, step }),
      moveCursor: (cell) => this.call({ name: "moveCursor", cell }),
      describe: (cell) => this.call<Description | null>({ name: "describe", cell }),
      undo: () => void this.call({ name: "undo" }),
      redo: () => void this.call({ name: "redo" }),
      page: (index) => void this.call({ name: "page", index }),
      newGame: () => send({ kind: "newGame" }),
      look: (look) => send({ kind: "look", look }),
      remember: (memory) => remember(memory, this.seen.source),
    };
    this.view = new PuzzleView(root, host, memory);
  }

  focus(): void {
    this.view.focus();
  }

  call<T>(call: Call): Promise<T> {
    const id = ++this.calls;
    return new Promise((resolve) => {
      this.waiting.set(id, (value) => resolve(value as T));
      this.connection.send({ kind: "call", id, puzzle: this.seen, call });
    });
  }

  receive(message: ToView): void {
    switch (message.kind) {
      case "show": {
        const { source, preview } = message.shown;
        if (source !== this.seen.source) this.connection.remember(this.connection.memory, source);
        const { index, version, scene } = preview;
        this.seen = { source, index, version, size: `${scene?.size}` };
        this.view.show({ ...message.shown, preview: unpacked(preview) });
        break;
      }
      case "notice":
        this.view.notice(message.text);
        break;
      case "tell":
        this.view.tell(message.action, message.answer);
        break;
      case "reply":
        this.waiting.get(message.id)?.(message.value);
        this.waiting.delete(message.id);
        break;
    }
  }
}
