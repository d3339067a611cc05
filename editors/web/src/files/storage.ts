/** Keeps work in the browser. Each file has a key of its own, so that two windows can share them. */

import type { Memory } from "puzzle-lsp-views/host";
import type { PuzzleFile } from "./file";

const FILE = "puzzle-lsp:file:";
const PLACE = "puzzle-lsp:place:";
const MEMORY = "puzzle-lsp:memory";
const LAST = "puzzle-lsp:last";
const HAS_PLAYED = "puzzle-lsp:has-played";

/** A browser may forbid storage, or have no room. Then the answer is undefined. */
function attempt<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}

function storedFile(key: string): PuzzleFile | undefined {
  const file: PuzzleFile | undefined = attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
  const fields = [file?.id, file?.name, file?.language, file?.content];
  return fields.every((it) => typeof it === "string") ? file : undefined;
}

export function storedFiles(): PuzzleFile[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(FILE))) ?? [];
  return keys.flatMap((key) => storedFile(key) ?? []);
}

/** Answers whether it could. */
export function storeFile(file: PuzzleFile): boolean {
  const store = () => {
    localStorage.setItem(FILE + file.id, JSON.stringify(file));
    return true;
  };
  return attempt(store) ?? false;
}

export function deleteFile({ id }: PuzzleFile): void {
  for (const prefix of [FILE, PLACE]) attempt(() => localStorage.removeItem(prefix + id));
}

/** Tells what another window has stored. Without `file`, it has deleted the file. */
export function onFileChangedElsewhere(listener: (id: string, file?: PuzzleFile) => void): void {
  addEventListener("storage", ({ key }) => {
    // The event's own value may be older than what this window has stored since.
    if (key?.startsWith(FILE)) listener(key.slice(FILE.length), storedFile(key));
  });
}

export function storedMemory(): Memory {
  return attempt(() => JSON.parse(localStorage.getItem(MEMORY) ?? "")) ?? {};
}

export function storeMemory(memory: Memory): void {
  attempt(() => localStorage.setItem(MEMORY, JSON.stringify(memory)));
}

export function onMemoryChangedElsewhere(listener: (memory: Memory) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key === MEMORY) listener(storedMemory());
  });
}

/** Notes the file that is shown, and which of its puzzles. */
export function storePlace(id: string, index: number): void {
  attempt(() => sessionStorage.setItem(PLACE + id, `${index}`));
  attempt(() => localStorage.setItem(PLACE + id, `${index}`));
  attempt(() => localStorage.setItem(LAST, id));
}

/** This window's own place comes before another's. */
export function storedPlace(id: string): number {
  const key = PLACE + id;
  return Number(attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key))) || 0;
}

export function shownLast(): string {
  return attempt(() => localStorage.getItem(LAST)) ?? "";
}

let hasPlayed = false;

/** Answers true once in this browser, or where nothing can be stored, once on this page. */
export function isFirstGame(): boolean {
  if (hasPlayed) return false;
  hasPlayed = true;
  if (attempt(() => localStorage.getItem(HAS_PLAYED))) return false;
  attempt(() => localStorage.setItem(HAS_PLAYED, "true"));
  return true;
}
