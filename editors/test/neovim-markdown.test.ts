import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { hueOf } from "./support/looks.ts";
import { post } from "./support/markdown.ts";
import { inEachNeovim, inPreview } from "./support/neovim.ts";
import { BOARD, MODEL, ROOM, textOf } from "./support/puzzles.ts";

const CLIENTS = "#vim.lsp.get_clients({ _uninitialized = true })";

inEachNeovim((desk) => {
  describe("Markdown", () => {
    it("previews, colours, explains and solves a quoted board", async () => {
      const nvim = await desk.openText("post.md", post(BOARD.lines));
      await nvim.shows(BOARD.hinted);
      await nvim.shows(BOARD.lens);
      await eventually(() => assert.equal(hueOf(nvim.lookOf("> 22#2", 4).colour), "red"));
      nvim.type("5G4|K");
      await nvim.shows(BOARD.hover);
      nvim.command("PuzzleSolve");
      assert.equal(await nvim.saveChange("post.md"), textOf(post(BOARD.solved)));
      assert.deepEqual(await nvim.linesAfter("u"), post(BOARD.lines));
    });

    it("runs each command for the fence under the cursor", async () => {
      const nvim = await desk.openText("post.md", [
        ...post(ROOM.lines, "chest"),
        ...post(MODEL.lines, "vox"),
      ]);
      nvim.command("PuzzleSolve");
      await nvim.shows(/works in a ```chest, ```ohno or ```vox block/);
      nvim.type("5G:PuzzleHint\r");
      await nvim.shows(/works in a ```ohno block/);
      nvim.command("PuzzlePreview");
      await nvim.shows(inPreview(ROOM.preview));
      nvim.type("17G");
      await nvim.shows(inPreview(MODEL.preview));
      nvim.command("PuzzleExport svg model.svg");
      await eventually(() => assert.match(desk.sandbox.read("model.svg"), /<svg/));
    });

    it("starts a puzzle in an empty fence", async () => {
      const nvim = await desk.openText("post.md", ["```ohno", "```", "The end."]);
      nvim.type("j:PuzzleNewGame 4 easy\r");
      assert.match(await nvim.saveChange("post.md"), /^```ohno\n\/\/ @game (.*\n){5}```\nThe end/);
    });

    it("keeps its wrapping, its keys and its formatter", async () => {
      const nvim = await desk.openText("post.md", post(BOARD.lines));
      await nvim.shows(BOARD.hinted);
      const formatters = "#vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/formatting' })";
      const state = `{ vim.wo.wrap, vim.bo.commentstring, vim.fn.maparg('w'), ${formatters} }`;
      assert.deepEqual(await nvim.evaluate(state), [true, "<!-- %s -->", "", 0]);
      nvim.command(`edit ${BOARD.file}`);
      await nvim.attached();
      assert.deepEqual([await nvim.evaluate(formatters), await nvim.evaluate(CLIENTS)], [1, 1]);
    });

    it("starts no server until a puzzle is written, and leaves with the file type", async () => {
      const nvim = await desk.openText(
        "post.md",
        post(BOARD.lines, "text"),
        "vim.lsp.enable('puzzle_lsp')",
      );
      assert.equal(await nvim.evaluate(CLIENTS), 0);
      nvim.type("4G$ciwohno\x1b");
      await nvim.shows(BOARD.hinted);
      nvim.command("edit!");
      await nvim.hides(BOARD.lens);
      nvim.type("u");
      await nvim.shows(BOARD.lens);
      nvim.command("set filetype=text");
      await nvim.hides(BOARD.lens);
      assert.equal(await nvim.evaluate("#vim.lsp.get_clients({ bufnr = 0 })"), 0);
    });

    it("is left alone if the user says so", async () => {
      const only = "vim.lsp.config('puzzle_lsp', { filetypes = { 'ohno' } })";
      const nvim = await desk.openText("post.md", post(BOARD.lines), only);
      assert.equal(await nvim.evaluate(CLIENTS), 0);
    });
  });
});
