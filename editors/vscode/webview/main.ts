/** The preview's page: the views, with the extension as their host. */

import { type Answer, type Description, type Host, type Memory, PuzzleView } from "../../views/src";
import type { Call, FromWebview, ToWebview } from "../src/preview/channel";

const vscode = acquireVsCodeApi<{ source?: string; memory?: Memory }>();
const send = (message: FromWebview) => vscode.postMessage(message);

const waiting = new Map<number, (value: unknown) => void>();
let calls = 0;
/** Each call names the puzzle that the user saw, since the extension may have moved on. */
let puzzle = { source: "", index: 0, version: null as number | null, size: "" };

function call<T>(call: Call): Promise<T> {
  const id = ++calls;
  send({ kind: "call", id, puzzle, call });
  return new Promise((resolve) => waiting.set(id, (value) => resolve(value as T)));
}

const host: Host = {
  set: (changes) => call<Answer>({ name: "set", changes }),
  run: (action, step) => call<Answer>({ name: "run", action, step }),
  moveCursor: (cell) => call({ name: "moveCursor", cell }),
  describe: (cell) => call<Description | null>({ name: "describe", cell }),
  undo: () => void call({ name: "undo" }),
  redo: () => void call({ name: "redo" }),
  page: (index) => void call({ name: "page", index }),
  newGame: () => send({ kind: "newGame" }),
  look: (look) => send({ kind: "look", look }),
  remember: (memory) => vscode.setState({ source: puzzle.source, memory }),
};

const memory = vscode.getState()?.memory ?? {};
const view = new PuzzleView(document.getElementById("view") as HTMLElement, host, memory);

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  switch (data.kind) {
    case "show": {
      const { source, preview } = data.shown;
      const isNew = source !== puzzle.source;
      puzzle = {
        source,
        index: preview.index,
        version: preview.version,
        size: `${preview.scene?.size}`,
      };
      if (isNew) host.remember(memory);
      view.show(data.shown);
      break;
    }
    case "notice":
      view.notice(data.text);
      break;
    case "tell":
      view.tell(data.action, data.answer);
      break;
    case "reply":
      waiting.get(data.id)?.(data.value);
      waiting.delete(data.id);
      break;
  }
});

// VS Code would save the preview, which is nothing, and not the puzzle's text.
document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  if (key !== "s" || !(ctrlKey || metaKey) || shiftKey || altKey) return;
  event.preventDefault();
  event.stopPropagation();
  void call({ name: "save" });
});

// VS Code gives the focus to the page as a whole.
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) view.focus();
});

send({ kind: "ready" });
