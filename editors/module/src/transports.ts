/** The server as the two ends that a JSON-RPC connection takes. */

import {
  AbstractMessageReader,
  AbstractMessageWriter,
  type DataCallback,
  Disposable,
  type Message,
  type MessageReader,
  type MessageWriter,
} from "vscode-jsonrpc";
import { ModuleServer, type Options } from "./server.ts";

export function transportsOf(options: Omit<Options, "receive">): {
  reader: MessageReader;
  writer: MessageWriter;
} {
  const reader = new Reader();
  const server = new ModuleServer({
    ...options,
    receive: (message) => reader.callback?.({ jsonrpc: "2.0", ...message }),
  });
  return { reader, writer: new Writer(server) };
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
  private readonly server: ModuleServer;

  constructor(server: ModuleServer) {
    super();
    this.server = server;
  }

  async write(message: Message): Promise<void> {
    this.server.send(message);
  }

  end(): void {
    this.server.dispose();
  }
}
