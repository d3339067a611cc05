/** A client of the server in WebAssembly. */

import type { Thread } from "puzzle-lsp-module";
import { transportsOf } from "puzzle-lsp-module/transports";
import * as vscode from "vscode";
import {
  BaseLanguageClient,
  type LanguageClientOptions,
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
    return transportsOf({ module: await WebAssembly.compile(bytes.slice()), spawn: this.spawn });
  }
}
