import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type FrameLocator,
  type Locator,
  type Page,
} from "playwright-core";
import { BRIEFLY, eventually, PATIENCE_MS } from "./eventually.ts";
import { exactly, type Rgb } from "./looks.ts";
import { cellIn, centreOf } from "./picture.ts";
import { Prompt } from "./prompt.ts";
import { EDITORS, type Sandbox, TOOLS } from "./sandbox.ts";

const NODE = join(TOOLS, "current/bin/node");
// The `code-server` wrapper would take whichever Node is first on PATH.
const CODE_SERVER = join(TOOLS, "current/share/code-server/out/node/entry.js");
const USER_SETTINGS = "../data/User/settings.json";

export const VS_CODE = process.env.PUZZLE_LSP_NO_NATIVE
  ? "VS Code with no native server"
  : "VS Code";

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.fontFamily": "DejaVu Sans Mono",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  // A tooltip under the resting mouse would cover what is clicked next.
  "workbench.hover.delay": 3_600_000,
  // A webview takes the focus at a moment of its own choosing.
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

export type Settings = Record<string, unknown>;

/** WebGL is drawn in software, so that it is the same with or without a graphics card. */
export function launchChromium({ webGl = true } = {}): Promise<Browser> {
  const graphics = webGl ? "--enable-unsafe-swiftshader" : "--disable-3d-apis";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text", graphics],
    timeout: PATIENCE_MS,
  });
}

/** code-server with the packaged extension installed, and a browser to look at it. */
export class CodeServer {
  private readonly sandbox: Sandbox;
  private process: ChildProcess | undefined;
  private browser: Browser | undefined;
  private address = "";

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  async start({ asksForTrust = false } = {}): Promise<void> {
    const { home, env } = this.sandbox;
    env.EXTENSIONS_GALLERY = "{}";
    const profile = [CODE_SERVER, `--user-data-dir=${home}/data`, `--extensions-dir=${home}/ext`];
    const vsix = join(EDITORS, "vscode/puzzle-lsp.vsix");
    this.sandbox.run(NODE, [...profile, "--install-extension", vsix]);
    if (process.env.PUZZLE_LSP_NO_NATIVE) {
      const [installed = ""] = readdirSync(`${home}/ext`).filter((it) => it.includes("puzzle-lsp"));
      rmSync(join(home, "ext", installed, "server"), { recursive: true });
    }

    const off = [
      "telemetry",
      "update-check",
      "proxy",
      ...(asksForTrust ? [] : ["workspace-trust"]),
    ];
    const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", ...off.map((it) => `--disable-${it}`)];
    // In a process group of its own, so that its extension hosts and our server end with it.
    this.process = spawn(NODE, [...profile, ...flags], { env, detached: true });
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

  /** Opens the sandbox's puzzles in a window that remembers nothing of earlier ones. */
  async openWindow(
    settings: Settings = {},
    screen: BrowserContextOptions = {},
  ): Promise<Workbench> {
    const workbench = await this.openFolder(this.sandbox.puzzles, settings, screen);
    // Files get our icon once the extension's languages and commands are known.
    await workbench.page.locator(".explorer-folders-view .ohno-lang-file-icon").first().waitFor();
    return workbench;
  }

  async openFolder(
    folder: string,
    settings: Settings = {},
    screen: BrowserContextOptions = {},
  ): Promise<Workbench> {
    assert.ok(this.browser, "code-server has not started");
    this.sandbox.write(USER_SETTINGS, JSON.stringify({ ...QUIET, ...settings }));
    const viewport = { width: 1280, height: 800 };
    const workbench = new Workbench(await this.browser.newPage({ viewport, ...screen }));
    await workbench.page.goto(`${this.address}?folder=${folder}`);
    await workbench.page.locator(".explorer-folders-view").waitFor();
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

/** One VS Code window, used as a person would: who sees that a step took effect before the next. */
export class Workbench {
  readonly page: Page;
  readonly prompt: Prompt;
  readonly webview: FrameLocator;

  constructor(page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
    this.page = page;
    this.prompt = new Prompt(page);
    this.webview = page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  /** The rows move as files come and go, so a click can miss. */
  openInExplorer(name: string): Promise<void> {
    const row = this.page.locator(".explorer-folders-view").getByText(name, { exact: true });
    const tab = this.page.locator(".editor-group-container.active .tab.active");
    return eventually(async () => {
      await row.dblclick(BRIEFLY);
      await tab.getByText(name, { exact: true }).waitFor(BRIEFLY);
    });
  }

  /** Opens a text file, with the cursor in it. */
  async open(name: string): Promise<Editor> {
    const editor = this.editor(name);
    await eventually(async () => {
      await this.openInExplorer(name);
      await editor.root.and(this.page.locator(".focused")).waitFor(BRIEFLY);
    });
    return editor;
  }

  editor(name: string): Editor {
    return new Editor(this.page.locator(`.monaco-editor[data-uri$="${encodeURI(name)}"]`));
  }

  /** VS Code makes buttons, lenses and hints anew as things change, which loses a click. */
  async openPreview(
    click = () => this.page.getByRole("button", { name: /^Open Preview to the Side/ }).click(),
  ): Promise<void> {
    await eventually(async () => {
      await click();
      await this.page.getByRole("tab", { name: /^Preview/ }).waitFor(BRIEFLY);
    });
    await this.webview.locator(".stage").waitFor();
  }

  /** A button of the preview. */
  button(name: string): Locator {
    return this.webview
      .getByRole("button", { name, exact: true })
      .filter({ visible: true })
      .first();
  }

  cell(row: number, column: number): Locator {
    return cellIn(this.webview, row, column);
  }

  async clickCell(row: number, column: number, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await centreOf(this.cell(row, column))), { button });
  }

  /** Waits for the focus, which VS Code hands to a webview after a moment. */
  previewHasFocus(): Promise<void> {
    const page = this.webview.locator("body");
    return eventually(async () => assert.ok(await page.evaluate(() => document.hasFocus())));
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.prompt.open("Control+G");
    await this.answer(`:${line}:${column}`);
    await this.statusBarShows(`Ln ${line}, Col ${column}`);
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
  }

  async overtype(at: [line: number, column: number], character: string): Promise<void> {
    await this.goTo(...at);
    await this.page.keyboard.press("Shift+ArrowRight");
    await this.page.keyboard.type(character);
    await this.page.keyboard.press("ArrowLeft");
  }

  /** Accepts the save dialog, once it suggests this path. */
  saveAs(path: string): Promise<void> {
    return this.prompt.accept(path);
  }

  /** Switches to a theme, whose kind is the class that the workbench then has. */
  async useTheme(theme: string, kind: string): Promise<void> {
    await this.command("Preferences: Color Theme");
    await this.page.getByPlaceholder(/Select Color Theme/).waitFor();
    await this.prompt.type(theme);
    await this.pick(theme);
    await this.page.locator(`.monaco-workbench.${kind}`).waitFor();
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
  }

  /** Closes every editor without saving. */
  async discardEverything(): Promise<void> {
    const tabs = this.page.locator(".tab");
    await this.page.keyboard.press("Escape");
    await this.command("Notifications: Clear All Notifications");
    // A preview may still open, or close by itself, so no count of tabs is relied on.
    await eventually(async () => {
      if ((await tabs.count()) > 0) await this.command("View: Revert and Close Editor");
      assert.equal(await tabs.count(), 0);
    });
  }

  /** Runs a command from the palette. */
  command(title: string): Promise<void> {
    return this.prompt.command(title);
  }

  /** Chooses from a quick pick. */
  pick(label: string): Promise<void> {
    return this.prompt.pick(label);
  }

  /** Replaces the text of an input box, and accepts it. With `reply`, the box must say that. */
  async answer(text: string, reply?: RegExp): Promise<void> {
    await this.prompt.type(text);
    await this.prompt.accept(text, reply);
  }

  quickFix(title: RegExp): Promise<void> {
    return this.chooseAction(title, () => this.page.keyboard.press("Control+."));
  }

  sourceAction(title: RegExp): Promise<void> {
    return this.chooseAction(title, () => this.command("Source Action..."));
  }

  /**
   * New diagnostics cancel a menu that is on its way, so it is asked for until it has the action.
   * It blocks the first click, so the keyboard chooses.
   */
  private async chooseAction(title: RegExp, openMenu: () => Promise<void>): Promise<void> {
    const { keyboard } = this.page;
    const menu = this.page.locator(".action-widget").first();
    await eventually(async () => {
      if (await menu.isVisible()) await keyboard.press("Escape");
      await openMenu();
      await menu.getByText(title).first().waitFor(BRIEFLY);
      await eventually(async () => {
        const text = await menu.locator(".monaco-list-row.focused").innerText(BRIEFLY);
        if (!title.test(text)) await keyboard.press("ArrowDown");
        assert.match(text, title);
      }, BRIEFLY);
    });
    await keyboard.press("Enter");
    await menu.waitFor({ state: "hidden" });
  }

  /** Asks until the hover says this, since one that is open keeps what was known when it opened. */
  hoverShows(text: RegExp): Promise<void> {
    const { keyboard } = this.page;
    const hover = this.page.locator(".monaco-hover:visible");
    return eventually(async () => {
      for (const key of ["Escape", "Control+K", "Control+I"]) await keyboard.press(key);
      await hover.filter({ hasText: text }).waitFor(BRIEFLY);
    });
  }

  /** The log opens only once the extension is running. */
  logShows(text: RegExp): Promise<void> {
    const log = this.page.locator('.monaco-editor[data-uri*="Puzzle"]');
    return eventually(async () => {
      await this.command("Puzzle: Show Server Log");
      await log.filter({ hasText: text }).waitFor(BRIEFLY);
    });
  }

  notification(text: RegExp): Locator {
    return this.page.locator(".notification-list-item").filter({ hasText: text });
  }

  statusBarShows(text: string): Promise<void> {
    return this.page.locator(".statusbar").getByText(text).waitFor();
  }
}

export class Editor {
  readonly root: Locator;

  constructor(root: Locator) {
    this.root = root;
  }

  /** The lines on screen, down to the last that is not blank. */
  async lines({ hints }: { hints: boolean }): Promise<string[]> {
    const runs = hints ? ":scope > span > span" : ':scope > span > span:not([class*="dyn-rule"])';
    const lines = await this.root
      .locator(".view-line")
      .evaluateAll(
        (elements: HTMLElement[], selector) =>
          elements
            .sort((a, b) => a.offsetTop - b.offsetTop)
            .map((line) => Array.from(line.querySelectorAll(selector), (run) => run.textContent)),
        runs,
      );
    const text = lines.map((line) => line.join("").replaceAll("\u00a0", " ").trimEnd()).join("\n");
    return text.trimEnd().split("\n");
  }

  /** Waits until the editor shows exactly these lines, inlay hints included. */
  shows(expected: string[]): Promise<void> {
    return eventually(async () => assert.deepEqual(await this.lines({ hints: true }), expected));
  }

  /** Waits until the text itself, without its inlay hints, is these lines. */
  holds(expected: string[]): Promise<void> {
    return eventually(async () => assert.deepEqual(await this.lines({ hints: false }), expected));
  }

  /** The rows of a drawing that hang below the text, indented as they stand on the screen. */
  hangingRows(): Promise<string[]> {
    return this.root.locator('.view-line [class*="ced-"]').evaluateAll((spans: HTMLElement[]) => {
      const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
      return spans
        .map((span) => getComputedStyle(span, "::before"))
        .filter(({ position }) => position === "absolute")
        .sort((a, b) => Number.parseFloat(a.top) - Number.parseFloat(b.top))
        .map(({ content, left, fontSize, fontFamily }) => {
          pen.font = `${fontSize} ${fontFamily}`;
          const indent = Math.round(Number.parseFloat(left) / pen.measureText("0").width);
          return " ".repeat(indent) + content.slice(1, -1);
        });
    });
  }

  lens(title: RegExp): Locator {
    return this.root.locator(".codelens-decoration a").filter({ hasText: title });
  }

  /** The first run of one colour that has exactly this text. */
  token(text: string): Locator {
    return this.root
      .locator(".view-line span span")
      .filter({ hasText: exactly(text) })
      .first();
  }
}

export async function colourOf(element: Locator, property = "color"): Promise<Rgb> {
  const css = await element.evaluate(
    (node, name) => getComputedStyle(node).getPropertyValue(name),
    property,
  );
  const [red = 0, green = 0, blue = 0] = css.match(/\d+/g)?.map(Number) ?? [];
  return [red, green, blue];
}
