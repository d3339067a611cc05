/** The preview's page: the views, with the extension as their host. */

import type { Memory } from "puzzle-lsp-views/host";
import type { FromView, ToView } from "puzzle-lsp-views/hosting/channel";
import { PuzzleView } from "puzzle-lsp-views/page/view";

const vscode = acquireVsCodeApi<{ source?: string; index?: number; memory?: Memory }>();
const send = (message: FromView) => vscode.postMessage(message);

const view = new PuzzleView(document.getElementById("view") as HTMLElement, {
  send,
  memory: vscode.getState()?.memory ?? {},
  remember: (memory, source, index) => vscode.setState({ source, index, memory }),
});

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => view.receive(data));

// VS Code would save the preview, which is nothing, and not the puzzle's text.
document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  if (key.toLowerCase() !== "s" || !(ctrlKey || metaKey) || shiftKey || altKey) return;
  event.preventDefault();
  event.stopPropagation();
  void view.host.call({ name: "save" });
});

// VS Code gives the focus to the page as a whole.
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) view.focus();
});

send({ kind: "ready" });
