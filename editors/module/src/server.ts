/** The server as its editor sees it: one that outlives its workers' panics. */

import { AbstractMessageWriter } from "vscode-jsonrpc";
import { documentOf, Journal } from "./journal.ts";
import { Pool } from "./pool.ts";
import type { Id, Message, News } from "./protocol.ts";
import type { Thread } from "./thread.ts";

const INTERNAL_ERROR = -32603;
const [ERROR, LOG] = [1, 4];
/** The id of an `initialize` that is said again, whose answer the editor has had. */
const AGAIN = "puzzleLsp/again";

export interface Options {
  module: WebAssembly.Module;
  spawn(): Thread;
  /** Takes each message for the editor. */
  receive(message: Message): void;
}

interface ProgressParams {
  token: Id;
  value: { kind: string };
}

export class ModuleServer extends AbstractMessageWriter {
  private readonly options: Options;
  private readonly journal = new Journal();
  private running: { thread: Thread; pool: Pool } | undefined;
  /** The editor's requests that have no answer yet. */
  private readonly asked = new Set<Id>();
  /** The server's requests, by ids that a later server cannot give again. */
  private readonly asking = new Map<Id, Id>();
  private lastId = 0;
  private readonly progress = new Set<Id>();
  private hasRegistered = false;
  /** The server has failed since the last edit. */
  private isSuspect = false;
  /** Documents that are kept from the server until they change, since they make it fail. */
  private readonly withheld = new Set<string>();

  constructor(options: Options) {
    super();
    this.options = options;
    this.start();
  }

  async write(message: Message): Promise<void> {
    const { id, method } = message;
    if (method === "exit") this.end();
    else if (method === undefined) this.answer(message);
    else {
      if (id != null) this.asked.add(id);
      this.journal.record(message);
      this.pass(message);
      if (!this.running) this.failRequests();
    }
  }

  end(): void {
    this.running?.thread.end();
    this.running?.pool.dispose();
    this.running = undefined;
  }

  private start(): void {
    const { module } = this.options;
    const spawn = () => {
      const spawned = this.options.spawn();
      spawned.post({ kind: "load", module });
      return spawned;
    };
    const thread = spawn();
    const pool = new Pool({
      spawn,
      report: (id, json) => thread.post({ kind: "report", id, json }),
      log: (line) => this.log(line),
    });
    thread.listen((news) => this.hear(news, pool));
    this.running = { thread, pool };
  }

  private pass(message: Message): void {
    const uri = documentOf(message) ?? "";
    if (/^textDocument\/did(Open|Change|Close)$/.test(message.method ?? "")) {
      this.isSuspect = false;
      if (this.withheld.delete(uri)) {
        for (const earlier of this.journal.documents.get(uri) ?? []) this.post(earlier);
        return;
      }
    }
    this.post(message);
  }

  private answer(message: Message): void {
    const id = this.asking.get(message.id ?? "");
    this.asking.delete(message.id ?? "");
    if (id !== undefined) this.post({ ...message, id });
  }

  private post(message: Message): void {
    this.running?.thread.post({ kind: "message", json: JSON.stringify(message) });
  }

  private hear(news: News, pool: Pool): void {
    if (news.kind === "message") this.relay(JSON.parse(news.json));
    if (news.kind === "start") pool.start(news.job);
    if (news.kind === "stop") pool.stop(news.id);
    if (news.kind === "log") this.log(news.line);
    if (news.kind === "failed") this.recover(news.cause);
  }

  private relay(message: Message): void {
    const { id, method } = message;
    if (id === AGAIN) return;
    if (method === "client/registerCapability") {
      if (this.hasRegistered) return;
      this.hasRegistered = true;
    }
    if (method === "$/progress") {
      const { token, value } = message.params as ProgressParams;
      if (value.kind === "end") this.progress.delete(token);
      else this.progress.add(token);
    }
    if (id != null && method === undefined) this.asked.delete(id);
    if (id != null && method !== undefined) {
      message.id = ++this.lastId;
      this.asking.set(message.id, id);
    }
    this.options.receive(message);
  }

  private recover(cause: string): void {
    this.end();
    this.log(`The server failed: ${cause}`);
    this.failRequests();
    this.asking.clear();
    for (const token of this.progress) this.notify("$/progress", { token, value: { kind: "end" } });
    this.progress.clear();

    const documents = [...this.journal.documents].filter(([uri]) => !this.withheld.has(uri));
    if (this.isSuspect) {
      const [uri] = documents.pop() ?? [];
      const message = uri
        ? "puzzle-lsp failed on a file, and passes over it until it is edited. Its log says which."
        : "puzzle-lsp failed, and could not start again. Its log may say why.";
      this.notify("window/showMessage", { type: ERROR, message });
      if (uri === undefined) return;
      this.log(`Passing over ${uri}`);
      this.withheld.add(uri);
      this.notify("textDocument/publishDiagnostics", { uri, diagnostics: [] });
    }
    this.isSuspect = true;
    this.start();
    for (const message of this.journal.opening) {
      this.post(message.method === "initialize" ? { ...message, id: AGAIN } : message);
    }
    for (const message of documents.flatMap(([, history]) => history)) this.post(message);
  }

  private failRequests(): void {
    const error = { code: INTERNAL_ERROR, message: "puzzle-lsp failed, and changed nothing" };
    const ids = [...this.asked];
    this.asked.clear();
    for (const id of ids) this.options.receive({ jsonrpc: "2.0", id, error });
  }

  private log(message: string): void {
    this.notify("window/logMessage", { type: LOG, message });
  }

  private notify(method: string, params: unknown): void {
    this.options.receive({ jsonrpc: "2.0", method, params });
  }
}
