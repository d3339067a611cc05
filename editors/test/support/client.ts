/** A small editor around a server, with its files in memory. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Thread } from "puzzle-lsp-module";
import { nodeThread } from "puzzle-lsp-module/nodeThread";
import { transportsOf } from "puzzle-lsp-module/transports";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { eventually } from "./eventually.ts";
import { SERVER } from "./sandbox.ts";

const MODULE = process.env.PUZZLE_LSP_MODULE ?? "";

interface Edit {
  range: Record<"start" | "end", { line: number; character: number }>;
  newText: string;
}

// biome-ignore lint/suspicious/noExplicitAny: each test reads the fields that it knows
type Json = any;

export function nativeClient(): Client {
  const { stdout, stdin } = spawn(SERVER, ["--stdio"]);
  return new Client(createMessageConnection(stdout, stdin));
}

/** Each worker is added to `threads`, the server's first. */
export function moduleClient(threads: Thread[] = []): Client {
  const module = new WebAssembly.Module(readFileSync(join(MODULE, "server.wasm")));
  const spawn = () => {
    const thread = nodeThread(join(MODULE, "node-worker.cjs"));
    threads.push(thread);
    return thread;
  };
  const { reader, writer } = transportsOf({ module, spawn });
  return new Client(createMessageConnection(reader, writer));
}

export class Client {
  readonly files = new Map<string, Buffer>();
  readonly texts = new Map<string, string>();
  readonly codes = new Map<string, string[]>();
  readonly log: string[] = [];
  private readonly connection: MessageConnection;
  private count = 0;

  constructor(connection: MessageConnection) {
    this.connection = connection;
    this.connection.onRequest((method, params) => this.handle(method, params) ?? null);
    this.connection.onNotification((method, params) => void this.handle(method, params));
    this.connection.listen();
  }

  /** Answers the server's capabilities. */
  async start(settings: object): Promise<Json> {
    const capabilities = { workspace: { applyEdit: true } };
    const result = await this.request("initialize", {
      capabilities,
      initializationOptions: settings,
    });
    this.notify("initialized", {});
    return result.capabilities;
  }

  dispose(): void {
    this.connection.end();
    this.connection.dispose();
  }

  notify(method: string, params: unknown): void {
    void this.connection.sendNotification(method, params);
  }

  private request(method: string, params: unknown): Promise<Json> {
    return this.connection.sendRequest(method, params);
  }

  execute(command: string, argument: object): Promise<Json> {
    return this.request("workspace/executeCommand", { command, arguments: [argument] });
  }

  preview(uri: string, options: object = {}): Promise<Json> {
    return this.request("puzzleLsp/preview", { textDocument: { uri }, ...options });
  }

  open(name: string, text: string): string {
    const uri = `memory:/${name}`;
    this.texts.set(uri, text);
    this.notify("textDocument/didOpen", {
      textDocument: { uri, languageId: "", version: 0, text },
    });
    return uri;
  }

  change(uri: string, text: string): void {
    this.texts.set(uri, text);
    const textDocument = { uri, version: ++this.count };
    this.notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
  }

  reports(uri: string, codes: string[]): Promise<void> {
    return eventually(() => assert.deepEqual(this.codes.get(uri), codes));
  }

  private handle(method: string, params: Json): unknown {
    switch (method) {
      case "textDocument/publishDiagnostics":
        return void this.codes.set(
          params.uri,
          params.diagnostics.map((it: Json) => it.code),
        );
      case "window/logMessage":
        return void this.log.push(params.message);
      case "workspace/applyEdit":
        for (const [uri, edits] of Object.entries<Edit[]>(params.edit.changes)) {
          this.change(uri, edited(this.texts.get(uri) ?? "", edits));
        }
        return { applied: true };
      case "puzzleLsp/readFile":
        return this.files.has(params.uri)
          ? { base64: this.files.get(params.uri)?.toString("base64") }
          : null;
      case "puzzleLsp/writeFile":
        if (this.files.has(params.uri) && !params.overwrite) return { exists: true };
        return void this.files.set(params.uri, Buffer.from(params.base64, "base64"));
      default:
        return null;
    }
  }
}

function edited(text: string, edits: Edit[]): string {
  const lines = text.split(/(?<=\n)/);
  const offset = ({ line, character }: Edit["range"]["start"]) =>
    lines.slice(0, line).join("").length + character;
  let result = text;
  for (const { range, newText } of edits.toReversed()) {
    result = result.slice(0, offset(range.start)) + newText + result.slice(offset(range.end));
  }
  return result;
}
