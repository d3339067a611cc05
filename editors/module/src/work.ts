/** A worker's side. Its first order after `load` decides whether it is the server or runs jobs. */

import { initSync, prepare, runJob, Server } from "#bindings";
import { connect } from "./outside.ts";
import type { News, Order } from "./protocol.ts";

/** A longer delay overflows a timer, which then fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Returns what takes the orders. */
export function work(tell: (news: News) => void, cores: number): (order: Order) => void {
  let server: Server | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isDueNow = false;
  let hasFailed = false;
  connect(tell);

  function guarded(task: () => void): void {
    if (hasFailed) return;
    try {
      task();
    } catch (error) {
      hasFailed = true;
      tell({ kind: "failed", cause: String(error) });
    }
  }

  function run(): void {
    isDueNow = false;
    const delay = server?.run();
    if (delay !== undefined) timer = setTimeout(guarded, Math.min(delay, MAX_DELAY_MS), run);
  }

  /** Orders that are waiting come first, so that a burst of edits is analysed once. */
  function runSoon(): void {
    if (isDueNow) return;
    isDueNow = true;
    clearTimeout(timer);
    timer = setTimeout(guarded, 0, run);
  }

  function obey(order: Order): void {
    if (order.kind === "load") {
      initSync({ module: order.module });
      prepare(crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n);
    } else if (order.kind === "run") {
      runJob(order.job.json, order.job.file);
      tell({ kind: "done" });
    } else {
      server ??= new Server(cores);
      if (order.kind === "message") server.receive(order.json);
      else server.reported(order.id, order.json);
      runSoon();
    }
  }

  return (order) => guarded(() => obey(order));
}
