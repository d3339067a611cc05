/** What VS Code's tests share: a folder, a code-server and, since one takes seconds to open, a window. */

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach } from "node:test";
import type { Locator } from "playwright-core";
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

export function hasText(element: Locator, expected: string | RegExp): Promise<void> {
  return eventually(async () => {
    const text = (await element.textContent()) ?? "";
    if (typeof expected === "string") assert.equal(text, expected);
    else assert.match(text, expected);
  });
}
