/** What the files of VS Code's tests share. */

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import type { Locator } from "playwright-core";
import { eventually } from "./eventually.ts";
import type { Sandbox } from "./sandbox.ts";
import { CodeServer, type Settings, type Workbench } from "./vscode.ts";

/** Runs code-server for the suite that calls this, and removes the sandbox after it. */
export function withCodeServer(sandbox: Sandbox, options?: { asksForTrust: boolean }): CodeServer {
  const codeServer = new CodeServer(sandbox);
  before(() => codeServer.start(options));
  after(async () => {
    await codeServer.stop();
    sandbox.remove();
  });
  return codeServer;
}

/** A window takes seconds to open, so the tests of a suite share one. */
export function inOneWindow(
  codeServer: CodeServer,
  onOpen: (code: Workbench) => void,
  settings?: Settings,
): void {
  let code: Workbench;
  before(async () => {
    code = await codeServer.openWindow(settings);
    onOpen(code);
  });
  afterEach(() => code.discardEverything());
  after(() => code.page.close());
}

export function hasText(element: Locator, expected: string | RegExp): Promise<void> {
  return eventually(async () => {
    const text = (await element.textContent()) ?? "";
    if (typeof expected === "string") assert.equal(text, expected);
    else assert.match(text, expected);
  });
}
