import type { News, Order } from "./protocol.ts";

/** A worker that runs `worker.js`, or in Node.js `node-worker.cjs`. */
export interface Thread {
  post(order: Order): void;
  listen(listener: (news: News) => void): void;
  end(): void;
}

export function webThread(worker: Worker): Thread {
  return {
    post: (order) => worker.postMessage(order),
    listen(listener) {
      worker.onmessage = ({ data }) => listener(data);
      worker.onerror = ({ message }) => listener({ kind: "failed", cause: message });
    },
    end() {
      worker.onmessage = null;
      worker.terminate();
    },
  };
}
