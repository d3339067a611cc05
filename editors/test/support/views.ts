/** The views alone in a page, with a host that records their calls and answers when told to. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { PATIENCE_MS } from "./eventually.ts";
import { languageNamed, previewOf } from "./previews.ts";
import { EDITORS } from "./sandbox.ts";

const HOST = `
  import { PuzzleView } from "./src/index.ts";
  const owed = [];
  window.calls = [];
  window.answer = (answer) => owed.splice(0).map((resolve) => resolve(answer));
  const record = (name) => (...args) => {
    calls.push([name, ...args]);
    return new Promise((resolve) => owed.push(resolve));
  };
  const names = ["set", "run", "moveCursor", "undoOrRedo", "start", "export", "page", "look", "remember"];
  const host = Object.fromEntries(names.map((name) => [name, record(name)]));
  host.describe = async () => window.description ?? null;
  window.view = new PuzzleView(document.body, host);
`;

function bundle(entry: string[], input?: string): string {
  const esbuild = join(EDITORS, "node_modules/.bin/esbuild");
  const options = { cwd: join(EDITORS, "views"), input, maxBuffer: Infinity };
  return execFileSync(esbuild, ["--bundle", "--minify", ...entry], options).toString();
}

let bundled: { script: string; styles: string } | undefined;

export type Sample = { language: string } & Record<string, unknown>;

/** The server's preview of a room or board. In a game, all that is there is given. */
export async function grid(
  language: string,
  rows: string[],
  { isGame = false } = {},
): Promise<Sample> {
  const lines = isGame ? [`// @game ${rows.join("/")}`, ...rows] : rows;
  return { ...(await previewOf(language, lines.join("\n"))), faults: [] };
}

export async function model(size: number[], voxels: number[]): Promise<Sample> {
  return {
    ...(await previewOf("vox", "[[[0]]]")),
    scene: { kind: "voxels", size, voxels, gaps: [] },
  };
}

export class Views {
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  static async open(browser: Browser, screen: BrowserContextOptions = {}): Promise<Views> {
    bundled ??= { script: bundle([], HOST), styles: bundle(["styles/index.css"]) };
    const page = await browser.newPage({ viewport: { width: 560, height: 680 }, ...screen });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setContent(
      '<!DOCTYPE html><body style="height: 100vh; margin: 0; font: 13px sans-serif">',
    );
    await page.addStyleTag({ content: bundled.styles });
    await page.addScriptTag({ content: bundled.script });
    return new Views(page);
  }

  /** `changes` make the language another than the server's. */
  async show(preview: Sample, changes: object = {}): Promise<void> {
    const shown = {
      source: "a",
      name: "a",
      preview,
      language: { ...(await languageNamed(preview.language)), ...changes },
    };
    await this.page.evaluate(
      `view.show(${JSON.stringify(shown)}); new Promise(requestAnimationFrame)`,
    );
  }

  /** The arguments of each call of this name so far. */
  async calls(name: string): Promise<unknown[][]> {
    const calls = await this.page.evaluate<unknown[][]>("calls");
    return calls.filter(([called]) => called === name).map((call) => call.slice(1));
  }

  /** Each stroke so far, as in `1,2=C 1,3=C`. */
  async strokes(): Promise<string[]> {
    const calls = (await this.calls("set")) as { cell: number[]; value: string }[][][];
    return calls.map(([changes = []]) =>
      changes.map(({ cell, value }) => `${cell}=${value}`).join(" "),
    );
  }

  async answer(answer: { ok: boolean; message?: string }): Promise<void> {
    await this.page.evaluate(`answer(${JSON.stringify(answer)})`);
  }
}
