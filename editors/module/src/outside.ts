/** What the module imports. `src/browser/outside.rs` declares the same. */

import type { News } from "./protocol.ts";

let tell: (news: News) => void;

export function connect(owner: (news: News) => void): void {
  tell = owner;
}

export const milliseconds = (): number => performance.now();
export const log = (line: string): void => tell({ kind: "log", line });
export const send = (json: string): void => tell({ kind: "message", json });
export const stop = (id: bigint): void => tell({ kind: "stop", id });
export const report = (json: string): void => tell({ kind: "report", json });

export function start(id: bigint, json: string, file: Uint8Array | undefined): void {
  tell({ kind: "start", job: { id, json, file } });
}
