import type { Entry, Host, Memory } from "./host";
import type { Call, FromView, Seen, ToView } from "./hosting/channel";
import { unpacked } from "./model/packed";
import { PuzzleView } from "./page/view";
import type { Answer, Description } from "./protocol";

export interface Connection {
  send(message: FromView): void;
  memory: Memory;
  /** Called when the memory changes, or another puzzle is shown. */
  remember(memory: Memory, source: string, index: number): void;
}

/** A view whose host is a `Presenter`, which may be in another process. */
export class PresentedView extends PuzzleView {
  private readonly client: Client;

  constructor(root: HTMLElement, connection: Connection) {
    const client = new Client(connection);
    super(root, client.host(), connection.memory);
    this.client = client;
  }

  call<T>(call: Call): Promise<T> {
    return this.client.call(call);
  }

  receive(message: ToView): void {
    switch (message.kind) {
      case "show": {
        const { file, preview } = message;
        const { index, version, scene } = preview;
        this.client.see({ source: file.source, index, version, size: `${scene?.size}` });
        this.show({ ...file, preview: unpacked(preview) });
        break;
      }
      case "empty":
        this.client.see({
          source: message.file.source,
          index: 0,
          version: message.version,
          size: "",
        });
        this.showEmpty(message.file);
        break;
      case "notice":
        this.notice(message.text);
        break;
      case "perform":
        this.perform(message.action, message.step);
        break;
      case "reply":
        this.client.settle(message.id, message.value);
        break;
    }
  }
}

/** Turns calls into messages, and replies into their results. */
class Client {
  private readonly waiting = new Map<number, (value: unknown) => void>();
  private calls = 0;
  /** Each call names the puzzle that the user saw, since the presenter may have moved on. */
  private seen: Seen = { source: "", index: 0, version: null, size: "" };

  constructor(private readonly connection: Connection) {}

  host(): Host {
    const { send, remember } = this.connection;
    return {
      set: (changes) => this.call<Answer>({ name: "set", changes }),
      run: (action, cell, step) => this.call<Answer>({ name: "run", action, cell, step }),
      moveCursor: (cell) => this.call({ name: "moveCursor", cell }),
      describe: (cell) => this.call<Description | null>({ name: "describe", cell }),
      undoOrRedo: (name, cell) => this.call({ name, cell }),
      start: (id) => void this.call({ name: "start", id }),
      playAnother: () => this.call<Answer>({ name: "playAnother" }),
      export: (id) => void this.call({ name: "export", id }),
      page: (to) => void this.call({ name: "page", to }),
      list: () => this.call<Entry[]>({ name: "list" }),
      look: (look) => send({ kind: "look", look }),
      remember: (memory) => remember(memory, this.seen.source, this.seen.index),
    };
  }

  see(seen: Seen): void {
    const { source, index } = seen;
    const isNew = source !== this.seen.source || index !== this.seen.index;
    this.seen = seen;
    if (isNew) this.connection.remember(this.connection.memory, source, index);
  }

  call<T>(call: Call): Promise<T> {
    const id = ++this.calls;
    return new Promise((resolve) => {
      this.waiting.set(id, (value) => resolve(value as T));
      this.connection.send({ kind: "call", id, puzzle: this.seen, call });
    });
  }

  settle(id: number, value: unknown): void {
    this.waiting.get(id)?.(value);
    this.waiting.delete(id);
  }
}
