import { setTimeout as sleep } from "node:timers/promises";

/** Only a failing test waits this long, so it can be generous to a loaded machine. */
export const TIMEOUT_MS = Number(process.env.PUZZLE_LSP_PATIENCE_MS ?? 60_000);

/** Runs a check until it stops throwing. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeout } = { timeout: TIMEOUT_MS },
): Promise<T> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
