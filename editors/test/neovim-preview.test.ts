import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { beforeEach, describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { inEachNeovim, inPreview, type Neovim } from "./support/neovim.ts";
import { BOARD, MARKUP_TITLE, MODEL, ROOM, SCENE, STEP, textOf } from "./support/puzzles.ts";
import { SERVER } from "./support/sandbox.ts";

inEachNeovim((desk) => {
  describe("the preview", () => {
    it("marks the cell under the cursor", async () => {
      const nvim = await desk.open(ROOM.file, "vim.cmd.hi('PuzzleCursor guifg=#010203')");
      nvim.command("PuzzlePreview");
      nvim.goTo(3, 4);
      await eventually(() => assert.deepEqual(nvim.lookOf("C*  ".padEnd(45)).colour, [1, 2, 3]));
    });

    it("turns a model without changing its file", async () => {
      const nvim = await desk.open(MODEL.file);
      nvim.command("PuzzlePreview back");
      await nvim.shows(/< back >/);
      nvim.press("C-w", "l", ">", ">");
      await nvim.shows(/< front >/);
      await nvim.shows(inPreview(STEP));
      await nvim.hides(/\[\+\]/);
    });

    it("draws a draft with its gap while a cell cannot be read", async () => {
      const nvim = await desk.openText("typo.chest", ROOM.lines.with(1, "z...."));
      nvim.command("PuzzlePreview");
      await nvim.shows(/│ draft: .*│ \?.*`z` is not a cell/s);
      nvim.type("jr.");
      await nvim.shows(inPreview(ROOM.preview));
      await nvim.hides(/draft/);
    });

    it("keeps the last good drawing, as stale, while a model has no shape", async () => {
      const nvim = await desk.open(MODEL.file);
      nvim.command("PuzzlePreview");
      await nvim.shows(inPreview(STEP));
      nvim.type("j0f[i[[\x1b");
      await nvim.shows(/│ < front > · stale: /);
      await nvim.shows(inPreview(STEP));
      await nvim.shows(/\(stale\)/);
    });

    it("stays in view beside the lowest layer of a tall model", async () => {
      const nvim = await desk.open("tall.vox");
      nvim.command("PuzzleNewModel 2x8x12");
      await nvim.shows(/2×8×12/);
      await nvim.reachesCell("0");
      nvim.type("11]]14w\r");
      await nvim.shows(/layer 12/i);
      await nvim.shows(/\+----\+.*\/ {4}\/\|.*\| {4}\|\/.*\+----\+/s);
    });

    it("shows a title with markup as text", async () => {
      const nvim = await desk.open("markup.ohno");
      nvim.command("horizontal PuzzlePreview");
      await nvim.shows([`· ${MARKUP_TITLE}`]);
    });

    it("spells out the control characters of a title", async () => {
      const nvim = await desk.openText("bell.ohno", ["// a\x1b[31mb\x07c\0d", ...BOARD.lines]);
      nvim.command("horizontal PuzzlePreview");
      await nvim.shows(/one solution.* · a\S+31mb\S+c\S+d$/m);
    });

    it("does not keep Neovim from quitting, nor does a message", async () => {
      const nvim = await desk.open(ROOM.file);
      nvim.command("PuzzlePreview");
      await nvim.shows(inPreview(ROOM.preview));
      nvim.command(`PuzzleFill ${"a long mistake ".repeat(9)}`);
      await nvim.shows(/Esc closes/);
      nvim.command("quit");
      await eventually(() => assert.ok(nvim.hasExited()));
    });
  });

  it("opens a scene whole, exports it, and turns to its parts", async () => {
    copyFileSync(SCENE.path, desk.sandbox.path("scene.vox"));
    const nvim = await desk.open("scene.vox");
    await nvim.shows(/1 of 3 · Scene/);
    await nvim.shows(SCENE.drawing.trimEnd().split("\n"));
    nvim.type("]]");
    await nvim.shows(/2 of 3 · Part 1/);
    nvim.type("[[");
    await nvim.shows(/1 of 3 · Scene/);
    nvim.command("PuzzleExport vox text.vox");
    await eventually(() =>
      assert.equal(desk.sandbox.run(SERVER, ["solve", "text.vox"]), SCENE.drawing),
    );
  });

  describe("a binary model", () => {
    let nvim: Neovim;

    beforeEach(async () => {
      desk.sandbox.writeBinaryModel("binary.vox", textOf(MODEL.lines));
      nvim = await desk.open("binary.vox");
      await nvim.shows(STEP);
    });

    it("is never written over", async () => {
      const before = desk.sandbox.bytes("binary.vox");
      const writes = ["w!", "w! %", "1,2w! %", "w! >> %", "set ma noro ft=vox | w!"];
      for (const write of writes) {
        nvim.command(`silent! ${write}`);
        await nvim.evaluate("true");
        assert.deepEqual(desk.sandbox.bytes("binary.vox"), before, write);
      }
    });

    it("is headed by its size, is no draft, and exports as text", async () => {
      await nvim.shows(["< front > · 2×2×2 · 4 voxels"]);
      nvim.command("PuzzleExport vox text.vox");
      await eventually(() =>
        assert.equal(desk.sandbox.run(SERVER, ["solve", "text.vox"]), textOf(STEP)),
      );
    });

    it("opens as text once its file is text", async () => {
      desk.sandbox.write("binary.vox", textOf(MODEL.lines));
      nvim.command("edit");
      await nvim.shows(MODEL.hinted);
    });
  });
});
