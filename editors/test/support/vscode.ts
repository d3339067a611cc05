import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { launchChromium } from "./chromium.ts";
import { eventually } from "./eventually.ts";
import { EDITORS, type Sandbox, TOOLS } from "./sandbox.ts";
import { Driver } from "./vscode/driver.ts";
import { Workbench } from "./vscode/workbench.ts";

const NODE = join(TOOLS, "current/bin/node");
// The `code-server` wrapper would take whichever Node is first on PATH.
const CODE_SERVER = join(TOOLS, "current/share/code-server/out/node/entry.js");
const USER_SETTINGS = "../data/User/settings.json";

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.fontFamily": "DejaVu Sans Mono",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "security.workspace.trust.enabled": false,
  // A tooltip under the resting mouse would cover what is clicked next.
  "workbench.hover.delay": 3_600_000,
  // A webview may take the focus a moment after it is clicked or loaded.
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

export type Settings = Record<string, unknown>;

/** code-server with the packaged extension installed, and a browser to look at it. */
export class CodeServer {
  private readonly sandbox: Sandbox;
  private readonly driver: Driver;
  private process: ChildProcess | undefined;
  private browser: Browser | undefined;
  private address = "";

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
    sandbox.env.DRIVER_SOCKET = join(sandbox.home, "driver.sock");
    this.driver = new Driver(sandbox.env.DRIVER_SOCKET);
  }

  async start(): Promise<void> {
    const { home, env } = this.sandbox;
    env.EXTENSIONS_GALLERY = "{}";
    cpSync(join(import.meta.dirname, "vscode/driver"), `${home}/ext/driver`, { recursive: true });
    const profile = [CODE_SERVER, `--user-data-dir=${home}/data`, `--extensions-dir=${home}/ext`];
    const vsix = join(EDITORS, "vscode/puzzle-lsp.vsix");
    this.sandbox.run(NODE, [...profile, "--install-extension", vsix]);

    const off = ["telemetry", "update-check", "proxy"];
    const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", ...off.map((it) => `--disable-${it}`)];
    // In a process group of its own, so that its extension hosts and our server end with it.
    this.process = spawn(NODE, [...profile, ...flags], { env, detached: true });
    process.once("SIGINT", () => void this.stop().finally(() => process.exit(1)));
    let output = "";
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream?.on("data", (chunk) => {
        output += chunk;
      });
    }
    this.address = await eventually(
      () => output.match(/HTTP server listening on (\S+)/)?.[1] ?? assert.fail(output),
    );
    this.browser = await launchChromium();
  }

  /** Opens a folder in a window that remembers nothing of earlier ones. */
  async openFolder(
    folder: string,
    settings: Settings = {},
    screen: BrowserContextOptions = {},
  ): Promise<Workbench> {
    assert.ok(this.browser, "code-server has not started");
    this.sandbox.write(USER_SETTINGS, JSON.stringify({ ...QUIET, ...settings }));
    const viewport = { width: 1280, height: 800 };
    const page = await this.browser.newPage({ viewport, ...screen });
    const workbench = new Workbench(page, this.driver);
    try {
      await workbench.load(() => page.goto(`${this.address}?folder=${folder}`));
    } catch (error) {
      // Otherwise it would finish loading, and take the driver from the next window.
      await page.close();
      throw error;
    }
    return workbench;
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.process?.pid && this.process.exitCode === null) {
      const exited = once(this.process, "exit");
      process.kill(-this.process.pid, "SIGKILL");
      await exited;
    }
  }
}

/** Runs a task in a window on the sandbox's puzzles, and removes both. */
export async function inWindow(
  sandbox: Sandbox,
  task: (code: Workbench) => Promise<void>,
  settings?: Settings,
  screen?: BrowserContextOptions,
): Promise<void> {
  const codeServer = new CodeServer(sandbox);
  try {
    await codeServer.start();
    await task(await codeServer.openFolder(sandbox.puzzles, settings, screen));
  } finally {
    await codeServer.stop();
    sandbox.remove();
  }
}
