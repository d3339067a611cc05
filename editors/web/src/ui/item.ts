import type { Item } from "puzzle-lsp-views/ui/menu";
import { clearWarning, tellFailure } from "./toast";

/** A menu's item that reports its own failure. */
export function item(label: string, task: () => unknown): Item {
  const run = () => {
    clearWarning();
    Promise.resolve(task()).catch(tellFailure);
  };
  return { label, run, isVerbatim: true };
}
