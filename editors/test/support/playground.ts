/** The playground in Chromium, from the disk and with no network. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Download, Locator, Page } from "playwright-core";
import { eventually, PATIENCE_MS } from "./eventually.ts";
import { cellIn } from "./picture.ts";
import { EDITORS } from "./sandbox.ts";

export const PAGE = join(EDITORS, "web/dist/playground.html");
export const ADDRESS = pathToFileURL(PAGE).href;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export function linkTo(language: string, text: string): string {
  return `${ADDRESS}#${language}=${encodeURIComponent(text)}`;
}

export class Playground {
  readonly page: Page;
  /** Errors of scripts, and whatever was asked of a network. */
  readonly faults: string[] = [];

  /** In a browser that remembers nothing. */
  static async start(browser: Browser, screen: BrowserContextOptions): Promise<Playground> {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ offline: true, permissions, ...screen });
    return new Playground(await context.newPage());
  }

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(`${error.stack}`));
    page.on("console", (it) => it.type() === "error" && this.faults.push(it.text()));
    page.on("request", (it) => /^(file|blob|data):/.test(it.url()) || this.faults.push(it.url()));
  }

  async open(address = ADDRESS): Promise<void> {
    await this.page.goto(address);
    await this.page.locator("#status").waitFor();
  }

  async close(): Promise<void> {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).filter({ visible: true }).first();
  }

  cell(row: number, column: number): Locator {
    return cellIn(this.page, row, column);
  }

  says(selector: string, text: RegExp | string): Promise<void> {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  async choose(menu: string | null, item: string | RegExp): Promise<void> {
    if (menu) await this.button(menu).click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).first().click();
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
      const lines = await this.page.locator(".cm-line").evaluateAll(read, hints);
      assert.deepEqual(lines.join("\n").trimEnd().split("\n"), expected);
    });
  }

  async replaceText(text: string): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+A");
    await this.page.keyboard.insertText(text);
  }

  /** Puts the cursor before a character, counted from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.page.locator(".cm-content").focus();
    const keys = [
      "Control+Home",
      ...Array(line - 1).fill("ArrowDown"),
      ...Array(column - 1).fill("ArrowRight"),
    ];
    for (const key of keys) await this.page.keyboard.press(key);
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

  async download(item: string | RegExp): Promise<{ download: Download; bytes: Buffer }> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.choose("Share", item),
    ]);
    return { download, bytes: readFileSync(await download.path()) };
  }
}
