/** Keeps work in the browser. Each file has a key of its own, so that two windows can share them. */

import type { Memory } from "puzzle-lsp-views";
import { isLanguage, type PuzzleFile } from "./files";

const FILE = "puzzle-lsp:file:";
const MEMORY = "puzzle-lsp:memory";
const LAST = "puzzle-lsp:last";
/** Each page that was saved with a puzzle inside has a path of its own. */
const SHOWN = `puzzle-lsp:shown:${location.pathname}`;

/** A browser may forbid storage, or have no room. Then the answer is undefined. */
function attempt<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}

function parseFile(json: string | null): PuzzleFile | undefined {
  const file: PuzzleFile | undefined = attempt(() => JSON.parse(json ?? ""));
  const isSound = [file?.id, file?.name, file?.content].every((it) => typeof it === "string");
  return file && isSound && isLanguage(file.language) ? file : undefined;
}

export function storedFiles(): PuzzleFile[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(FILE))) ?? [];
  return keys.flatMap((key) => parseFile(localStorage.getItem(key)) ?? []);
}

/** Answers whether it could. */
export function storeFile(file: PuzzleFile): boolean {
  const store = () => {
    localStorage.setItem(FILE + file.id, JSON.stringify(file));
    return true;
  };
  return attempt(store) ?? false;
}

export function forgetFile({ id }: PuzzleFile): void {
  attempt(() => localStorage.removeItem(FILE + id));
}

export function onFileStoredElsewhere(listener: (file: PuzzleFile) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    const file = key?.startsWith(FILE) && parseFile(newValue);
    if (file) listener(file);
  });
}

export function storedMemory(): Memory {
  return attempt(() => JSON.parse(localStorage.getItem(MEMORY) ?? "")) ?? {};
}

export function storeMemory(memory: Memory): void {
  attempt(() => localStorage.setItem(MEMORY, JSON.stringify(memory)));
}

export function noteShown({ id }: PuzzleFile): void {
  attempt(() => sessionStorage.setItem(SHOWN, id));
  attempt(() => localStorage.setItem(LAST, id));
}

/** The id of the file that this window showed before it was reloaded. */
export function shownHere(): string {
  return attempt(() => sessionStorage.getItem(SHOWN)) ?? "";
}

export function shownLast(): string {
  return attempt(() => localStorage.getItem(LAST)) ?? "";
}
