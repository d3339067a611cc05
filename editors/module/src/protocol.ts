/** What the workers and their owner say to each other. Jobs and reports are Rust's own JSON. */

export type Id = number | string;

/** A JSON-RPC message. */
export interface Message {
  jsonrpc?: string;
  id?: Id | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

export interface Job {
  id: bigint;
  json: string;
  /** The content of the file that it checks. */
  file: Uint8Array | undefined;
}

export type Order =
  | { kind: "load"; module: WebAssembly.Module }
  | { kind: "message"; json: string }
  /** Without `json`, the job's worker has failed. */
  | { kind: "report"; id: bigint; json?: string }
  | { kind: "run"; job: Job };

export type News =
  | { kind: "message"; json: string }
  | { kind: "start"; job: Job }
  | { kind: "stop"; id: bigint }
  | { kind: "report"; json: string }
  | { kind: "done" }
  | { kind: "log"; line: string }
  /** A panic cannot unwind, so the worker is of no more use. */
  | { kind: "failed"; cause: string };
