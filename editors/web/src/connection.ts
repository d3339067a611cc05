/** JSON-RPC with the server in its workers. */

import { fromBase64, type Message, ModuleServer, webThread } from "puzzle-lsp-module";

type Handler = (params: never) => unknown;

export class Connection {
  private readonly server: ModuleServer;
  private readonly handlers = new Map<string, Handler>();
  private readonly waiting = new Map<Message["id"], (answer: Message) => void>();
  private lastId = 0;

  /** `packed` is the module, gzipped, in base64. */
  static async open(packed: string): Promise<Connection> {
    const unpacked = new Blob([fromBase64(packed)])
      .stream()
      .pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return new Connection(await WebAssembly.compileStreaming(new Response(unpacked, { headers })));
  }

  private constructor(module: WebAssembly.Module) {
    const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const spawn = () => webThread(new Worker(script));
    this.server = new ModuleServer({ module, spawn, receive: (it) => this.receive(it) });
  }

  /** Takes the server's requests or notifications of one method. */
  on<Params>(method: string, handler: (params: Params) => unknown): void {
    this.handlers.set(method, handler);
  }

  notify(method: string, params: unknown): void {
    this.server.send({ jsonrpc: "2.0", method, params });
  }

  request<Result>(method: string, params: unknown): Promise<Result> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as Result),
      );
      this.server.send({ jsonrpc: "2.0", id, method, params });
    });
  }

  private receive(message: Message): void {
    const { id, method, params } = message;
    if (method === undefined) {
      this.waiting.get(id)?.(message);
      this.waiting.delete(id);
      return;
    }
    const result = this.handlers.get(method)?.(params as never) ?? null;
    if (id != null) this.server.send({ jsonrpc: "2.0", id, result });
  }
}
