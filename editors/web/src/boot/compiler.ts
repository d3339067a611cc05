/** A worker that answers the packed server with its module, or with the reason that it cannot. */

import { unpack } from "./unpack";

addEventListener("message", async ({ data }: MessageEvent<string>) => {
  try {
    postMessage(await WebAssembly.compileStreaming(unpack(data, "application/wasm")));
  } catch (error) {
    postMessage(`${error}`);
  }
  close();
});
