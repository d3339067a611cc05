/** The views alone in a page, with a host that records their calls and answers when told to. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { PATIENCE_MS } from "./eventually.ts";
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
  const names = ["set", "run", "moveCursor", "undo", "redo", "newGame", "page", "look", "remember"];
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

const PALETTES = {
  chest: { ".": "floor", C: "chest", "#": "wall" },
  ohno: { ".": "undecided", O: "blue", "#": "red" },
  vox: { 0: "empty", 1: "solid" },
};

export type Sample = { language: keyof typeof PALETTES } & Record<string, unknown>;

/** A room or board from rows of one character a cell. In a game, all that is there is given. */
export function grid(language: "chest" | "ohno", rows: string[], { isGame = false } = {}): Sample {
  const cells = [...rows.join("")].map((value) => ({
    value,
    traits: isGame && value !== "." ? ["given"] : [],
  }));
  const scene = { kind: "grid", size: [rows[0]?.length, rows.length], cells };
  return { language, scene, game: isGame ? { solved: false, left: 1 } : null };
}

export function model(size: number[], voxels: number[]): Sample {
  return { language: "vox", scene: { kind: "voxels", size, voxels, gaps: [] } };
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

  async show(sample: Sample): Promise<void> {
    const preview = {
      ...{ index: 0, count: 1, version: 1, title: null, status: "", cursor: null, svg: null },
      ...{
        pending: false,
        stale: false,
        editable: true,
        lines: [],
        marks: [],
        offers: [],
        faults: [],
      },
      ...sample,
    };
    const palette = Object.entries(PALETTES[sample.language]).map(([value, name]) => ({
      value,
      name,
    }));
    const shown = {
      source: "a",
      name: "a",
      preview,
      palette,
      takesNumbers: sample.language === "ohno",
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
