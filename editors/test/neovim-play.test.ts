import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { inEachNeovim, SET_UP } from "./support/neovim.ts";
import { BOARD, textOf } from "./support/puzzles.ts";

inEachNeovim((desk) => {
  describe("playing", () => {
    const PLAY = "vim.lsp.config('puzzle_lsp', { settings = { puzzleLsp = { mode = 'play' } } })";

    it("reads a hint without a prompt, and applies it as a second step", async () => {
      const nvim = await desk.start(BOARD.file, [...SET_UP, PLAY], { columns: 50, rows: 20 });
      await nvim.shows(/4×4/);
      nvim.command("PuzzleHint");
      await nvim.shows(/row \d.*Esc closes/s);
      await nvim.hides(/Press ENTER|\[\+\]/);
      nvim.press("Escape");
      await nvim.hides(/Esc closes/);
      nvim.command("PuzzleApplyHint");
      const played = await nvim.saveChange(BOARD.file);
      const solution = textOf(BOARD.solved);
      assert.notEqual(played, textOf(BOARD.lines));
      assert.ok(
        [...played].every((cell, i) => cell === "." || cell === solution[i]),
        played,
      );
    });

    it("leaves the board in sight beside a long hint, which scrolls", async () => {
      const nvim = await desk.open("expert.ohno");
      nvim.command("PuzzleHint");
      await nvim.shows(/\.\.6\.\.\.5\.\..*^Suppose/ms);
      nvim.press("C-w", "j", "G");
      await nvim.shows(/^So the cell/m);
    });

    it("finds a mistake", async () => {
      const nvim = await desk.open("mistake.ohno");
      nvim.command("PuzzleFindMistake");
      await nvim.shows(/row 3, column 1/);
    });

    it("starts in play mode with no solution, and toggles", async () => {
      const nvim = await desk.open(BOARD.file, PLAY);
      await nvim.shows(/4×4/);
      await nvim.hides(/O1##/);
      nvim.command("PuzzlePlay");
      await nvim.shows(BOARD.hinted);
      nvim.command("PuzzlePlay");
      await nvim.hides(/O1##/);
    });

    it("takes play mode while the server is still starting", async () => {
      const nvim = await desk.open("");
      nvim.command(`edit ${BOARD.file} | PuzzlePlay on`);
      await nvim.shows(/cells to go/);
    });

    it("hides the solution in a buffer that was out of sight", async () => {
      const nvim = await desk.open(BOARD.file);
      await nvim.shows(BOARD.hinted);
      nvim.command("edit markup.ohno | PuzzlePlay on");
      await nvim.shows(/cells to go/);
      nvim.command("buffer #");
      await nvim.shows(/demo\.ohno/);
      await nvim.hides(/O1##/);
    });

    it("refreshes the status and the preview when the mode changes after an edit", async () => {
      const nvim = await desk.open(BOARD.file);
      nvim.command("PuzzlePreview");
      await nvim.shows(BOARD.lens);
      nvim.goTo(...BOARD.at);
      nvim.type(`r${BOARD.edited.character}`);
      await nvim.shows(BOARD.edited.status);
      nvim.command("PuzzlePlay on");
      await nvim.shows(/cells to go.*│.*cells to go/);
    });
  });
});
