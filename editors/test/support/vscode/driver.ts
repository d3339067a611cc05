import { EventEmitter, once } from "node:events";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type * as vscode from "vscode";
import { TIMEOUT_MS } from "../eventually.ts";

export type Script<Argument, Result> = (
  api: typeof vscode,
  argument: Argument,
) => Result | Thenable<Result>;

/** Calls VS Code's API in the newest window. Unlike a key, a call says when it has had its effect. */
export class Driver {
  private readonly answers = new EventEmitter();
  private readonly server = createServer((socket) => this.adopt(socket));
  private socket: Socket | undefined;
  private calls = 0;

  constructor(path: string) {
    this.server.listen(path).unref();
  }

  /** Loads a window, and waits until its extensions have started. */
  async connect(load: () => Promise<unknown>): Promise<void> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    await Promise.all([once(this.server, "connection", { signal }), load()]);
  }

  /** The script runs in the extension host, so it sees only its arguments. */
  async run<Argument, Result>(script: Script<Argument, Result>, argument?: Argument) {
    const id = String(++this.calls);
    this.socket?.write(`${JSON.stringify({ id, source: String(script), argument })}\n`);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const [{ value, error }] = await once(this.answers, id, { signal });
    if (error) throw new Error(error);
    return value as Result;
  }

  private adopt(socket: Socket): void {
    this.socket = socket.unref();
    createInterface({ input: socket }).on("line", (line) => {
      const answer = JSON.parse(line);
      this.answers.emit(answer.id, answer);
    });
  }
}
