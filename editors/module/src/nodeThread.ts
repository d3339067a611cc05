import { Worker } from "node:worker_threads";
import type { Thread } from "./thread.ts";

export function nodeThread(script: string): Thread {
  const worker = new Worker(script);
  return {
    post: (order) => worker.postMessage(order),
    listen(listener) {
      worker.on("message", listener);
      worker.on("error", (error) => listener({ kind: "failed", cause: String(error) }));
    },
    end() {
      worker.removeAllListeners("message");
      void worker.terminate();
    },
  };
}
