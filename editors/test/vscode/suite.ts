/** What VS Code's tests share: a folder, a code-server and, since one takes seconds to open, a window. */

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach } from "node:test";
import { eventually } from "../support/eventually.ts";
import { FILES, textOf } from "../support/puzzles.ts";
import { Sandbox } from "../support/sandbox.ts";
import type { Editor } from "../support/vscode/editor.ts";
import type { Workbench } from "../support/vscode/workbench.ts";
import { CodeServer, type Settings } from "../support/vscode.ts";

export const sandbox = new Sandbox(FILES);
const codeServer = new CodeServer(sandbox);

/** The one window that is open. */
export let code: Workbench;

before(() => codeServer.start());
after(async () => {
  await codeServer.stop();
  sandbox.remove();
});

export async function replaceWindow(folder: string, settings?: Settings): Promise<void> {
  await code?.page.close();
  code = await codeServer.openFolder(folder, settings);
}

/** Each test of the suite finds the shared window with nothing open. */
export function inSharedWindow(): void {
  beforeEach(() => (code ? undefined : replaceWindow(sandbox.puzzles)));
  afterEach(() => code.discardEverything());
}

/** Writes a new file, and opens it with its preview. */
export function previewOf(name: string, lines: string[]): Promise<Editor> {
  sandbox.write(name, textOf(lines));
  return code.preview(name);
}

/** Runs part of a test with another setting. */
export async function withSetting(key: string, value: unknown, part: () => Promise<void>) {
  await code.configure(key, value);
  try {
    await part();
  } finally {
    await code.configure(key);
  }
}

/** Presses Ctrl+S, and waits until the file has these lines and VS Code knows that it has. */
export async function savesAs(name: string, lines: string[], keys = "Control+s"): Promise<void> {
  await code.press(keys);
  await eventually(() => assert.equal(sandbox.read(name), textOf(lines)));
  await code.page.locator(".tab.dirty").waitFor({ state: "detached" });
}

/** Exports under the name that the save dialog must suggest. Answers the file's text. */
export async function exported(format: string, name: string): Promise<string> {
  await code.command("Puzzle: Export…", format);
  await code.prompt.accept(sandbox.path(name));
  await code.notification(new RegExp(`Wrote .*${name}`)).waitFor();
  await code.execute("notifications.clearAll");
  return sandbox.read(name);
}
