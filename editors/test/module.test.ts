/** The server in WebAssembly, against the native one. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, beforeEach, describe, it } from "node:test";
import type { Thread } from "puzzle-lsp-module";
import { type Client, moduleClient } from "./support/client.ts";
import { eventually } from "./support/eventually.ts";
import { BOARD, cases, SCENE, textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";

/** Its searches take minutes. */
const SLOW = [1, 2]
  .flatMap(() => cases("ohno").filter(({ set }) => set === "minimal-30"))
  .map(({ text }) => text)
  .join(`${" # ".repeat(30)}\n`);
const HALL = textOf([
  "#".repeat(18),
  ...Array(12).fill(`#${".".repeat(16)}#`),
  "########..########",
]).replace(/\.{9}/, "..#..C...");

describe("the module", () => {
  let editor: Client;
  let threads: Thread[];
  let sandbox: Sandbox;
  beforeEach(() => {
    sandbox = new Sandbox();
    threads = [];
    editor = moduleClient(threads);
    return editor.start({ timeout: 600 });
  });
  afterEach(() => {
    editor.dispose();
    sandbox.remove();
  });

  const draft = textOf(["3....", ".....", "..2..", ".....", "....."]);
  const calls: [name: string, text: string, action: string, options?: object][] = [
    ["a.ohno", "", "generate", { size: "9", difficulty: "expert", seed: 1 }],
    [
      "a.ohno",
      "",
      "generate",
      { size: "14x12", difficulty: "hard", symmetry: "rotate", seed: 2 ** 40 },
    ],
    ["a.ohno", draft, "make-unique", { seed: 3 }],
    ["a.ohno", draft, "solve"],
    ["a.chest", HALL, "fill"],
    ["a.chest", HALL, "fill-walkable"],
    ["a.chest", `// @rules modern\n${HALL}`, "fill-walkable"],
    ["a.chest", cases("chest").findLast(({ set }) => set === "hall")?.text ?? "", "fill"],
  ];
  for (const [number, [name, text, action, options = {}]] of calls.entries()) {
    it(`gives the native result of call ${number + 1}, ${action}`, async () => {
      sandbox.write(name, text);
      const flags = Object.entries(options).map(([key, value]) => `--${key}=${value}`);
      const uri = editor.open(name, text);
      const answer = await editor.execute("puzzleLsp.run", { uri, action, ...options });
      assert.ok(answer.ok, answer.message);
      assert.equal(editor.texts.get(uri), sandbox.run(SERVER, ["apply", action, name, ...flags]));
    });
  }

  it("answers during a slow search, and stops it at an edit", async () => {
    const uri = editor.open("a.ohno", SLOW);
    const solving = editor.execute("puzzleLsp.run", { uri, action: "solve" });
    await eventually(() => assert.ok(threads.length > 2));
    assert.match((await editor.preview(uri)).status, /searching/);
    editor.change(uri, "...\n");
    assert.match((await solving).message, /stopped/);
    await editor.reports(uri, ["ohno-ambiguous"]);
  });

  it("starts again after a panic, with the texts and the settings that it had", async () => {
    const uri = editor.open("a.ohno", "9..\n");
    editor.notify("workspace/didChangeConfiguration", {
      settings: { puzzleLsp: { mode: "play" } },
    });
    editor.change(uri, textOf(BOARD.lines));
    await editor.reports(uri, []);
    threads[0]?.post({ kind: "report", id: 0n, json: "no report" });
    await eventually(() => assert.match(editor.log.join("\n"), /panicked.*The server failed/s));
    assert.match((await editor.preview(uri)).status, /^4×4 · \d+ cells to go/);
  });

  it("reads and writes files through its editor, and overwrites none unasked", async () => {
    const [uri, target] = ["memory:/a.vox", "memory:/a.schem"];
    editor.files.set(uri, readFileSync(SCENE.path));
    const write = () =>
      editor.execute("puzzleLsp.export", { uri, target, format: "schem", scene: true });
    assert.ok((await write()).ok);
    sandbox.run(SERVER, ["convert", "--scene", SCENE.path, "a.schem"]);
    assert.deepEqual(editor.files.get(target), sandbox.bytes("a.schem"));
    assert.match((await write()).message, /exists/);
  });
});
