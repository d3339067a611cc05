/** The server as the two ends that a JSON-RPC connection takes. */

import { AbstractMessageReader, type DataCallback, Disposable } from "vscode-jsonrpc";
import { ModuleServer, type Options } from "./server.ts";

export function transportsOf(options: Omit<Options, "receive">) {
  const reader = new Reader();
  const writer = new ModuleServer({
    ...options,
    receive: (message) => reader.callback?.({ jsonrpc: "2.0", ...message }),
  });
  return { reader, writer };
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
