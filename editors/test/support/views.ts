/** The views alone in a page, with a presenter that records their messages and replies when told to. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import type { Browser } from "playwright-core";
import { nativeClient } from "./client.ts";
import { eventually } from "./eventually.ts";
import { Picture } from "./picture.ts";
import { EDITORS } from "./sandbox.ts";

const PAGE = `
  import { PuzzleView } from "./src/page/view.ts";
  window.sent = [];
  const send = (message) => sent.push(message);
  window.view = new PuzzleView(document.body, { send, memory: {}, remember() {} });
`;

function bundle(entry: string[], input?: string): string {
  const esbuild = join(EDITORS, "node_modules/.bin/esbuild");
  const options = { cwd: join(EDITORS, "views"), input, maxBuffer: Infinity };
  return execFileSync(esbuild, ["--bundle", "--minify", ...entry], options).toString();
}

const [script, styles] = [bundle([], PAGE), bundle(["styles/index.css"])];

// The catalog and the previews are real. In a player's mode no search starts, so the first is final.
const server = nativeClient();
after(() => server.dispose());
const languages: { name: string }[] = (await server.start({ mode: "play" })).experimental.puzzleLsp
  .languages;

type Sample = { language: string } & Record<string, unknown>;

export async function previewOf(language: string, lines: string[]): Promise<Sample> {
  const uri = server.open(`${server.texts.size}.${language}`, lines.join("\n"));
  return { ...(await server.preview(uri, { index: 0, scene: true })), faults: [] };
}

export async function model(size: number[], voxels: number[], paint?: object): Promise<Sample> {
  const scene = { kind: "voxels", size, voxels, gaps: [], paint };
  return { ...(await previewOf("vox", ["[[[0]]]"])), scene };
}

interface Sent {
  id: number;
  look?: object;
  call?: { name: string };
}

export class Views extends Picture {
  static async open(browser: Browser): Promise<Views> {
    const page = await browser.newPage({ viewport: { width: 560, height: 680 }, hasTouch: true });
    const views = new Views(page);
    await page.setContent(
      '<!DOCTYPE html><body style="height: 100vh; margin: 0; font: 13px sans-serif">',
    );
    await page.addStyleTag({ content: styles });
    await page.addScriptTag({ content: script });
    return views;
  }

  /** `changes` make the language another than the server's. */
  show(preview: Sample, changes: object = {}): Promise<void> {
    const language = { ...languages.find(({ name }) => name === preview.language), ...changes };
    return this.receive({ kind: "show", file: { source: "a", name: "a", language }, preview });
  }

  async receive(message: object): Promise<void> {
    await this.page.evaluate(`view.receive(${JSON.stringify(message)})`);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** The messages so far, or of those the calls of one name. */
  async sent(name?: string): Promise<Sent[]> {
    const sent = await this.page.evaluate<Sent[]>("JSON.parse(JSON.stringify(sent))");
    return sent.filter(({ call }) => !name || call?.name === name);
  }

  /** Waits until the calls of this name have had these other fields. */
  hasCalled(name: string, ...fields: object[]): Promise<void> {
    const expected = fields.map((it) => ({ name, ...it }));
    const calls = async () => (await this.sent(name)).map(({ call }) => call);
    return eventually(async () => assert.deepEqual(await calls(), expected));
  }

  /** Waits until these are all the strokes, each as in `1,2=C 1,3=C`. */
  hasPainted(...strokes: string[]): Promise<void> {
    const change = ([cell = "", value]: string[]) => ({ cell: cell.split(",").map(Number), value });
    const changesOf = (stroke: string) => stroke.split(" ").map((it) => change(it.split("=")));
    return this.hasCalled("set", ...strokes.map((it) => ({ changes: changesOf(it) })));
  }
}
