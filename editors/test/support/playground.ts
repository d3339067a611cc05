/** The playground in Chromium, from the disk and with no network. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Download, FileChooser, Page } from "playwright-core";
import { launchChromium } from "./chromium.ts";
import { eventually } from "./eventually.ts";
import { Picture, type Point } from "./picture.ts";
import { EDITORS } from "./sandbox.ts";

export const PAGE = join(EDITORS, "web/dist/playground.html");
export const ADDRESS = pathToFileURL(PAGE).href;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A message that went away after some seconds would race with the test that reads it. */
const NO_LONG_TIMERS = `{
  const start = setTimeout;
  setTimeout = (task, delay, ...rest) => (delay >= 5000 ? 0 : start(task, delay, ...rest));
}`;

/** `kind` is a language, or `play`. */
export function linkTo(kind: string, text: string): string {
  return `${ADDRESS}#${kind}=${encodeURIComponent(text)}`;
}

/** Runs Chromium for the calling suite. Each visitor that a test asks for is gone after the test. */
export function visitors(): (screen?: BrowserContextOptions) => Promise<Playground> {
  let browser: Browser;
  const present: Playground[] = [];
  before(async () => {
    browser = await launchChromium();
  });
  afterEach(() => Promise.all(present.splice(0).map((web) => web.close())));
  after(() => browser.close());
  return async (screen = DESKTOP) => {
    const web = await Playground.start(browser, screen);
    present.push(web);
    return web;
  };
}

export class Playground extends Picture {
  /** Errors of scripts, and whatever was asked of a network. */
  readonly errors: string[];

  /** In a browser that remembers nothing. */
  static async start(browser: Browser, screen: BrowserContextOptions): Promise<Playground> {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ offline: true, permissions, ...screen });
    await context.addInitScript(NO_LONG_TIMERS);
    return new Playground(await context.newPage());
  }

  constructor(page: Page, errors: string[] = []) {
    super(page);
    this.errors = errors;
    page.on("pageerror", (error) => this.errors.push(`${error.stack}`));
    page.on("console", (it) => it.type() === "error" && this.errors.push(it.text()));
    page.on("request", (it) => /^(file|blob|data):/.test(it.url()) || this.errors.push(it.url()));
  }

  async open(address = ADDRESS): Promise<void> {
    await this.page.goto(address);
    await this.find("#status").waitFor();
  }

  /** Another window of the same browser. */
  async openWindow(address = ADDRESS): Promise<Playground> {
    const other = new Playground(await this.page.context().newPage(), this.errors);
    await other.open(address);
    return other;
  }

  /** Opens a game on a first visit, which shows the rules. */
  async openGame(address: string): Promise<void> {
    await this.open(address);
    await this.closeRules();
  }

  async closeRules(): Promise<void> {
    await this.page.getByRole("dialog", { name: "How to play" }).waitFor();
    await this.button("Close").click();
  }

  async close(): Promise<void> {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  /** Colours each undecided cell of a game, by touch. */
  async solve({ lines, solved }: { lines: string[]; solved: string[] }): Promise<void> {
    for (const [row, line] of solved.entries()) {
      for (const [column, cell] of [...line].entries()) {
        if (lines[row]?.[column] !== ".") continue;
        for (let taps = cell === "O" ? 1 : 2; taps > 0; taps--)
          await this.tapCell(row + 1, column + 1);
      }
    }
    await this.find("#finish").waitFor();
  }

  async copyLink(menu: string, item: string): Promise<string> {
    await this.choose(menu, item);
    await this.says(".toast", /Copied/);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The middle of a character of the text, counted from 1. */
  pointAt(line: number, column: number): Promise<Point> {
    const find = (element: Element, column: number): Point => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      let [node, offset] = [walker.nextNode() as Text, column - 1];
      for (; offset >= node.length; node = walker.nextNode() as Text) offset -= node.length;
      const range = new Range();
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    return this.find(".cm-line")
      .nth(line - 1)
      .evaluate(find, column);
  }

  /** Waits until the editor has these lines, with or without its inlay previews. */
  shows(expected: string[], { hints = true } = {}): Promise<void> {
    const read = (lines: Element[], hints: boolean) =>
      lines.map((line) => {
        const copy = line.cloneNode(true) as Element;
        for (const inlay of hints ? [] : Array.from(copy.querySelectorAll(".inlay")))
          inlay.remove();
        return copy.textContent;
      });
    return eventually(async () => {
      const lines = await this.find(".cm-line").evaluateAll(read, hints);
      assert.deepEqual(lines.join("\n").trimEnd().split("\n"), expected);
    });
  }

  async replaceText(text: string): Promise<void> {
    await this.find(".cm-content").focus();
    await this.press("Control+A");
    await this.page.keyboard.insertText(text);
  }

  /** Puts the cursor before a character, counted from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.find(".cm-content").focus();
    await this.press("Control+Home", ...Array(line - 1).fill("ArrowDown"));
    await this.press(...Array(column - 1).fill("ArrowRight"));
  }

  async openFileChooser(): Promise<FileChooser> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.choose("File", "Open…");
    return chooser;
  }

  async drop(name: string, bytes: Buffer): Promise<void> {
    await this.page.evaluate(
      ([name = "", base64 = ""]) => {
        const dataTransfer = new DataTransfer();
        const content = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
        dataTransfer.items.add(new File([content], name));
        const target = document.querySelector(".cm-content") ?? document.body;
        target.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      [name, bytes.toString("base64")],
    );
  }

  async download(
    item: string | RegExp,
    menu = "Share",
  ): Promise<{ download: Download; bytes: Buffer }> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.choose(menu, item),
    ]);
    return { download, bytes: readFileSync(await download.path()) };
  }
}
