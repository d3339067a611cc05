/** The views' end of the channel to a presenter, which may be in another process. */

import type { History } from "./game/history";
import type { Call, FromView, Reply, Seen } from "./hosting/channel";

/** The symbol that is pencilled in each cell, by `row,column`. */
export type PencilMarks = Record<string, string>;

/** What belongs to the views alone, as JSON for the host to keep over a reload. */
export interface Memory {
  modelView?: "3D" | "ASCII";
  /** For each game, known by its givens. */
  pencil?: Record<string, PencilMarks>;
}

/** What the views need from the program around them. */
export interface Connection {
  send(message: FromView): void;
  memory: Memory;
  /** Called when the memory changes, or another puzzle is shown. */
  remember(memory: Memory, source: string, index: number): void;
}

/** Turns calls into messages, and keeps what outlasts the showing of one puzzle. */
export class Host {
  readonly histories = new Map<string, History>();
  private readonly waiting = new Map<number, (value: unknown) => void>();
  private calls = 0;
  /** Each call names the puzzle that the user saw, since the presenter may have moved on. */
  private seen: Seen = { source: "", index: 0, version: null, size: "" };

  constructor(readonly connection: Connection) {}

  get memory(): Memory {
    return this.connection.memory;
  }

  remember(): void {
    this.connection.remember(this.memory, this.seen.source, this.seen.index);
  }

  see(seen: Seen): void {
    const isNew = seen.source !== this.seen.source || seen.index !== this.seen.index;
    this.seen = seen;
    if (isNew) this.remember();
  }

  call<C extends Call>(call: C): Promise<Reply<C>> {
    const id = ++this.calls;
    return new Promise((resolve) => {
      this.waiting.set(id, (value) => resolve(value as Reply<C>));
      this.connection.send({ kind: "call", id, puzzle: this.seen, call });
    });
  }

  settle(id: number, value: unknown): void {
    this.waiting.get(id)?.(value);
    this.waiting.delete(id);
  }
}
