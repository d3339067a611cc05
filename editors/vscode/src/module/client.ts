/** A client of the server in WebAssembly. */

import { ModuleServer, type Thread } from "puzzle-lsp-module";
import * as vscode from "vscode";
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  BaseLanguageClient,
  type DataCallback,
  Disposable,
  type LanguageClientOptions,
  type Message,
  type MessageTransports,
} from "vscode-languageclient";
import { ID, NAME } from "../server";
import { serveFiles, watchFiles } from "./files";

export function moduleFile(extension: vscode.Uri, name: string): vscode.Uri {
  return vscode.Uri.joinPath(extension, "dist/module", name);
}

export class ModuleClient extends BaseLanguageClient {
  private readonly watchers: vscode.Disposable;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly spawn: () => Thread,
    options: LanguageClientOptions,
  ) {
    const fileEvents = watchFiles();
    super(ID, NAME, { ...options, synchronize: { ...options.synchronize, fileEvents } });
    this.watchers = vscode.Disposable.from(...fileEvents);
    serveFiles(this);
  }

  override dispose(timeout?: number): Promise<void> {
    this.watchers.dispose();
    return super.dispose(timeout);
  }

  protected async createMessageTransports(): Promise<MessageTransports> {
    this.outputChannel.info("Starting the server in WebAssembly");
    const bytes = await vscode.workspace.fs.readFile(moduleFile(this.extension, "server.wasm"));
    const reader = new Reader();
    const server = new ModuleServer({
      module: await WebAssembly.compile(bytes.slice()),
      spawn: this.spawn,
      receive: (message) => reader.callback?.({ jsonrpc: "2.0", ...message }),
    });
    return { reader, writer: new Writer(server) };
  }
}

class Reader extends AbstractMessageReader {
  callback: DataCallback | undefined;

  listen(callback: DataCallback): Disposable {
    this.callback = callback;
    return Disposable.create(() => {
      this.callback = undefined;
    });
  }
}

class Writer extends AbstractMessageWriter {
  constructor(private readonly server: ModuleServer) {
    super();
  }

  async write(message: Message): Promise<void> {
    this.server.send(message);
  }

  end(): void {
    this.server.dispose();
  }
}
