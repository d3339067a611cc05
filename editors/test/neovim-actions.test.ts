import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { inEachNeovim, rowsOf } from "./support/neovim.ts";
import { BOARD, MODEL, ROOM } from "./support/puzzles.ts";
import { SERVER } from "./support/sandbox.ts";

inEachNeovim((desk) => {
  describe("actions", () => {
    it("generates the board that the command line does", async () => {
      const nvim = await desk.open("new.ohno");
      nvim.command("PuzzleGenerate 5x4 easy seed=7");
      await nvim.shows(/5×4 · one solution · easy/);
      const expected = desk.sandbox.run(
        SERVER,
        "generate --size 5x4 --difficulty easy --seed 7".split(" "),
      );
      assert.deepEqual(rowsOf(await nvim.saveChange("new.ohno")), rowsOf(expected));
    });

    it("shows the progress of a long action, and cancels it", async () => {
      const nvim = await desk.open(
        "new.ohno",
        "vim.lsp.config('puzzle_lsp', { settings = { puzzleLsp = { timeout = 600 } } })",
      );
      nvim.command("PuzzleGenerate 256 expert");
      await nvim.shows(/:PuzzleCancel stops it/);
      nvim.command("PuzzleCancel");
      await nvim.shows(/changed nothing/);
    });

    it("asks for the size when the code action starts a model", async () => {
      const nvim = await desk.open("new.vox");
      await nvim.attached();
      nvim.type("gra");
      await nvim.shows(/^1: New model…/m);
      nvim.type("1\r");
      await nvim.shows(/Size of the Model.*5: Other…/s);
      nvim.type("5\r");
      await nvim.shows(/Give one side/);
      nvim.type("3x2x1\r");
      await nvim.shows(/3×2×1 · /);
      await nvim.reachesCell("0");
    });

    it("starts a room in a file of its own, and leaves one of that name alone", async () => {
      desk.sandbox.write("room.chest", "C.\n");
      const nvim = await desk.open("");
      nvim.command("PuzzleNewRoom 5x4");
      const rows = rowsOf(await nvim.saveChange("room-2.chest"));
      assert.deepEqual([rows.length, rows[0]], [4, "#####"]);
    });

    it("starts a puzzle in a file of its own where the buffer has no name", async () => {
      const nvim = await desk.open("");
      nvim.command("setfiletype ohno | PuzzleAction generate 4");
      assert.equal(rowsOf(await nvim.saveChange("board.ohno")).length, 4);
    });

    it("fills a room", async () => {
      const nvim = await desk.open("empty.chest");
      nvim.command("PuzzleFill");
      assert.equal((await nvim.saveChange("empty.chest")).match(/C/g)?.length, 14);
    });

    it("completes and runs any action", async () => {
      const nvim = await desk.open(MODEL.file);
      nvim.command("PuzzleAction mirror-l\t");
      await nvim.shows([" [[0,0],", "  [0,1]]"]);
    });

    it("exports, and overwrites only with !", async () => {
      desk.sandbox.write("my room.mcfunction", "precious");
      const nvim = await desk.open(ROOM.file);
      nvim.command("PuzzleExport mcfunction my\\ room.mcfunction");
      await nvim.shows(/exists/);
      assert.equal(desk.sandbox.read("my room.mcfunction"), "precious");
      nvim.command("PuzzleExport! mcfunction my\\ room.mcfunction");
      await eventually(() => assert.match(desk.sandbox.read("my room.mcfunction"), /setblock/));
    });

    it("says how to load an export, and reveals it", async () => {
      const nvim = await desk.open(ROOM.file);
      nvim.command("PuzzleReveal");
      await nvim.shows(/Nothing has been exported/);
      nvim.command("PuzzleExport schem hall.schem");
      await nvim.shows(/schem\s+load\s+hall,.*:PuzzleReveal shows/s);
      nvim.command("PuzzleReveal");
      assert.equal(await nvim.evaluate("vim.fn.getline('.')"), "hall.schem");
    });

    it("completes actions, formats and difficulties from the server's tables", async () => {
      const nvim = await desk.open(BOARD.file);
      const after = (line: string) =>
        nvim.evaluate<string[]>(`vim.fn.getcompletion('${line}', 'cmdline')`);
      assert.deepEqual(await after("PuzzleAction make-"), [
        "make-unique",
        "make-solvable",
        "make-puzzle",
      ]);
      assert.deepEqual(await after("PuzzleExport svg"), ["svg", "svg-solution"]);
      assert.deepEqual(await after("PuzzleGenerate 9 e"), ["easy", "expert"]);
      nvim.command("PuzzleGenerate 5 trivial");
      await nvim.shows(/`trivial` is not a choice of difficulty/);
    });

    for (const [title, answers, result] of [
      ["New blank board", 1, /^ +\.{4,}/m],
      ["Start from an example", 0, /one solution/],
      ["New game", 2, /cells to go/],
    ] as const) {
      it(`offers "${title}" in an empty file`, async () => {
        desk.sandbox.write("empty.ohno", "");
        const nvim = await desk.open("empty.ohno");
        await nvim.shows(/start one with :PuzzleNew/);
        nvim.command("PuzzleNew");
        await nvim.shows(new RegExp(`^\\d: ${title}$`, "m"));
        await nvim.hides(/room|model/);
        nvim.type(`${nvim.screen().match(`(\\d): ${title}`)?.[1]}\r${"1\r".repeat(answers)}`);
        await nvim.shows(result);
        await nvim.hides(/:PuzzleNew/);
        assert.notEqual(await nvim.saveChange("empty.ohno"), "");
      });
    }

    it("has six code actions at most, and all of them in :PuzzleAction", async () => {
      const nvim = await desk.open(ROOM.file);
      await nvim.attached();
      nvim.type("gra");
      await nvim.shows(/^1: Solve.*Type number/ms);
      await nvim.hides(/^7: /m);
      nvim.type("\x1b:PuzzleAction\r");
      await nvim.shows(/: Mirror left to right.*Type number/s);
      const number = nvim.screen().match(/(\d+): Mirror left to right/)?.[1];
      nvim.type(`${number}\r`);
      await nvim.shows(/^ +\.\.\.CC/m);
    });

    it("starts a room with the rules that are named, and switches them", async () => {
      const nvim = await desk.open("");
      nvim.command("PuzzleNewRoom modern 5");
      await nvim.shows(/modern rules/);
      nvim.command("PuzzleAction switch-rules");
      await nvim.shows(/classic rules/);
    });

    it("exports each puzzle of a pack under its own name, and never over the pack", async () => {
      const pack = "C.\n===\n.C\n";
      desk.sandbox.write("My Pack.chest", pack);
      const nvim = await desk.open("My Pack.chest");
      nvim.command("PuzzleExport mcfunction");
      await nvim.shows(/-1\.mcfunction/);
      nvim.type("G:PuzzleExport mcfunction\r");
      await nvim.shows(/-2\.mcfunction/);
      assert.match(readdirSync(desk.sandbox.puzzles).join(" "), /-1\.mcfunction.*-2\.mcfunction/);
      nvim.command("PuzzleExport! svg My\\ Pack.chest");
      await nvim.shows(/the source itself/);
      assert.equal(desk.sandbox.read("My Pack.chest"), pack);
    });

    it("says where a command works", async () => {
      const nvim = await desk.open(ROOM.file);
      nvim.command("PuzzleHint");
      await nvim.shows(/:PuzzleHint works in a \.ohno text file/);
    });
  });
});
