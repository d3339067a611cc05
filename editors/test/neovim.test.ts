import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { eventually, TIMEOUT_MS } from "./support/eventually.ts";
import { hueOf } from "./support/looks.ts";
import { inEachNeovim, inPreview, SET_UP, VIRTUAL_TEXT } from "./support/neovim.ts";
import { BOARD, FILES, MODEL, PUZZLES, ROOM, textOf } from "./support/puzzles.ts";
import { Sandbox, TOOLS } from "./support/sandbox.ts";

inEachNeovim((desk) => {
  for (const puzzle of PUZZLES) {
    describe(puzzle.file, () => {
      it("opens with its status and its whole preview, and explains a cell on K", async () => {
        const nvim = await desk.open(puzzle.file);
        await nvim.shows(puzzle.hinted);
        await nvim.shows(puzzle.lens);
        nvim.goTo(...puzzle.at);
        nvim.type("K");
        await nvim.shows(puzzle.hover);
      });

      it("marks an error as it is typed", async () => {
        const nvim = await desk.open(
          puzzle.file,
          "vim.diagnostic.config({ virtual_lines = true })",
        );
        nvim.goTo(...puzzle.at);
        nvim.type(`r${puzzle.broken.character}`);
        await nvim.shows(puzzle.broken.message);
        nvim.type("u");
        await nvim.hides(puzzle.broken.message);
      });

      it("solves by code action, in one undo step", async () => {
        const nvim = await desk.open(puzzle.file);
        await nvim.shows(puzzle.hinted);
        nvim.type("gra");
        await nvim.shows(/^1: Solve/m);
        nvim.type("1\r");
        assert.equal(await nvim.saveChange(puzzle.file), textOf(puzzle.solved));
        assert.deepEqual(await nvim.linesAfter("u"), puzzle.lines);
      });

      it("solves by :PuzzleSolve", async () => {
        const nvim = await desk.open(puzzle.file);
        nvim.command("PuzzleSolve");
        assert.equal(await nvim.saveChange(puzzle.file), textOf(puzzle.solved));
      });

      it("follows an edit in :PuzzlePreview", async () => {
        const nvim = await desk.open(puzzle.file);
        nvim.command("PuzzlePreview");
        await nvim.shows(inPreview(puzzle.preview));
        nvim.goTo(...puzzle.at);
        nvim.type(`r${puzzle.edited.character}`);
        await nvim.shows(inPreview(puzzle.edited.preview));
        await nvim.shows(puzzle.edited.status);
      });
    });
  }

  describe("editing", () => {
    it("knows an extension in capitals, comments with //, and does not wrap", async () => {
      const nvim = await desk.open("LOUD.OHNO");
      await nvim.shows(BOARD.hinted);
      nvim.type("gcc");
      await nvim.shows(["// .1.."]);
      nvim.command("set wrap?");
      await nvim.shows(/nowrap/);
    });

    it("keeps red red and blue blue in any colour scheme", async () => {
      const nvim = await desk.open("colours.ohno");
      for (const scheme of ["default", "habamax", "morning", "quiet", "retrobox"]) {
        nvim.command(`colorscheme ${scheme} | redraw | echo 'now in' g:colors_name`);
        await nvim.shows(new RegExp(`now in ${scheme}`));
        await eventually(() => {
          assert.equal(hueOf(nvim.lookOf("O#").colour), "blue", scheme);
          assert.equal(hueOf(nvim.lookOf("#").colour), "red", scheme);
        });
      }
    });

    it("tells an upright double chest from a single by semantic tokens", async () => {
      const nvim = await desk.openText("upright.chest", ["C.C#", "C..#"]);
      await nvim.shows(/3 chests/);
      await eventually(() =>
        assert.notDeepEqual(nvim.lookOf("C..#").colour, nvim.lookOf("C#").colour),
      );
    });

    it("has the status and Solve on one line, and only Solve edits", async () => {
      const nvim = await desk.open(ROOM.file);
      await nvim.shows(/8 placeable · classic rules \| Solve$/m);
      nvim.command("lua vim.lsp.codelens.run()");
      await nvim.shows(/1: 3 chests.*2: Solve/s);
      nvim.type("1\r");
      await nvim.shows(/puzzle-lsp:\/\/preview/);
      assert.deepEqual(await nvim.linesAfter(""), ROOM.lines);
      nvim.command("lua vim.lsp.codelens.run()");
      await nvim.shows(/2: Solve/);
      nvim.type("2\r");
      assert.equal(await nvim.saveChange(ROOM.file), textOf(ROOM.solved));
      await nvim.hides(/Solve/);
    });

    it("does not move the board when an error comes", async () => {
      const nvim = await desk.open(BOARD.file);
      await nvim.shows(/^ {2}22#2/m);
      nvim.type("lr9");
      await nvim.shows(/^E \.9\.\./m);
      await nvim.shows(/^ {2}22#2/m);
    });

    it("fades a redundant given in its own colour, and does not count it", async () => {
      const nvim = await desk.openText("spare.ohno", BOARD.lines.with(0, ".1#."), VIRTUAL_TEXT);
      await eventually(() => {
        const [spare, solved] = [nvim.lookOf(".1#.", 2).colour, nvim.lookOf("22#2", 2).colour];
        assert.ok(spare[0] < 200 && spare[0] > spare[2] + 50, `${spare} beside ${solved}`);
      });
      await nvim.shows(/^ {2}\.1#\. {3}O1##$/m);
      assert.equal(await nvim.evaluate("#vim.diagnostic.get(0)"), 0);
      nvim.type("2lgra");
      await nvim.shows(/^\d: Blank/m);
    });

    it("shows no error in a revision", async () => {
      const nvim = await desk.open(ROOM.file);
      nvim.command("enew | file fugitive:///repo/.git//0/old.chest | call setline(1, 'CCC')");
      nvim.command("setfiletype chest | split new.chest | call setline(1, 'CCC')");
      await nvim.shows(/^E CCC/m);
      assert.equal(await nvim.evaluate("#vim.lsp.get_clients({ bufnr = 2 })"), 1);
      assert.equal(await nvim.evaluate("#vim.diagnostic.get(2)"), 0);
    });

    it("keeps its preview and status when the file is read again", async () => {
      const nvim = await desk.open(MODEL.file);
      await nvim.shows(MODEL.hinted);
      desk.sandbox.write(MODEL.file, "[[[1]]]\n");
      nvim.command("edit!");
      await nvim.shows(["1×1×1 · 1 voxel", "[[[1]]]     +----+", "           /    /|"]);
    });

    it("solves a file whose lines end in CR", async () => {
      const withCr = (lines: string[]) => textOf(lines).replaceAll("\n", "\r");
      desk.sandbox.write("old.ohno", withCr(BOARD.lines));
      const nvim = await desk.open("old.ohno");
      await nvim.shows(BOARD.hinted);
      nvim.command("PuzzleSolve");
      assert.equal(await nvim.saveChange("old.ohno"), withCr(BOARD.solved));
    });

    it("formats a file that has no final line break", async () => {
      desk.sandbox.write("short.chest", "c .\n. .");
      const nvim = await desk.open("short.chest");
      await nvim.shows(/1 chest/);
      await nvim.hides(/\[\+\]/);
      nvim.command("lua vim.lsp.buf.format({ async = true })");
      assert.equal(await nvim.saveChange("short.chest"), "C.\n..\n");
    });

    it("follows an edit made from another window", async () => {
      const nvim = await desk.open(MODEL.file);
      await nvim.shows(MODEL.hinted);
      nvim.command("belowright 3new");
      nvim.command("call setbufline(1, 2, ' [[1,1],')");
      await nvim.shows(/6 voxels/);
      await nvim.shows(/^ {2}\[ +\+----\+----\+$/m);
    });

    it("leaves inlay hints off where LspAttach turns them off, also after a restart", async () => {
      const nvim = await desk.open(
        BOARD.file,
        `vim.api.nvim_create_autocmd('LspAttach', { callback = function(event)
          vim.lsp.inlay_hint.enable(false, { bufnr = event.buf }) end })`,
      );
      for (const command of ["", "edit", "PuzzleRestart"]) {
        nvim.command(command);
        await nvim.attached();
        await nvim.shows(BOARD.lens);
        assert.equal(await nvim.evaluate("vim.lsp.inlay_hint.is_enabled({ bufnr = 0 })"), false);
        await nvim.hides(/O1##/);
      }
    });

    it("hides the rest of a tall drawing along with the hints", async () => {
      const nvim = await desk.open(MODEL.file);
      await nvim.shows(MODEL.hinted);
      nvim.command("lua vim.lsp.inlay_hint.enable(false, { bufnr = 0 })");
      await nvim.hides(/\+----\+/);
    });
  });
});

describe("Neovim, headless", () => {
  for (const puzzle of PUZZLES) {
    it(`gives hints, a hover, Solve and a diagnostic for ${puzzle.file}`, (test) => {
      const sandbox = new Sandbox(FILES);
      test.after(() => sandbox.remove());
      sandbox.write("../init.lua", textOf(SET_UP));
      const script = join(import.meta.dirname, "support/headless.lua");
      const scriptArgs = [...puzzle.at, puzzle.broken.character, TIMEOUT_MS].map(String);
      const args = ["--headless", "-u", "../init.lua", puzzle.file, "-l", script, ...scriptArgs];
      const seen = JSON.parse(sandbox.run(join(TOOLS, "current/bin/nvim"), args));

      const hinted = puzzle.lines.map((line, index) => line + seen.hints[index]);
      assert.deepEqual(hinted, puzzle.hinted.slice(0, puzzle.lines.length));
      assert.match(seen.hover, puzzle.hover);
      assert.deepEqual(seen.solved, puzzle.solved);
      assert.match(seen.errors.join("\n"), puzzle.broken.message);
    });
  }
});
