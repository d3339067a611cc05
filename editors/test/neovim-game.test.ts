import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { hueOf } from "./support/looks.ts";
import { inEachNeovim, type Neovim, SET_UP, VIRTUAL_TEXT } from "./support/neovim.ts";
import { BOARD } from "./support/puzzles.ts";
import { SERVER } from "./support/sandbox.ts";

const LINE = "// @game .1../..1./..../22#2";
const GAME = [LINE, ". 1 . .", ". . 1 .", ". . . .", "2 2 # 2"];
const SOLVED = [LINE, "O 1 # #", "# # 1 O", "O O # O", "2 2 # 2"];

inEachNeovim((desk) => {
  function openGame(lines = GAME, ...init: string[]): Promise<Neovim> {
    return desk.openText("game.ohno", lines, ...init);
  }

  describe("a game", () => {
    it("is dealt after two questions, in a new file, unspoilt", async () => {
      const nvim = await desk.open("");
      nvim.command("PuzzleNewGame");
      await nvim.shows(/2: 5×5/);
      nvim.type("2\r");
      await nvim.shows(/1: Easy/);
      nvim.type("1\r");
      await nvim.shows(/@game .*\n +5×5 · \d+ cells to go\n( +\S( \S){4}\n){5}~/);
      await nvim.hides(/Press ENTER/);
      assert.match(await nvim.saveChange("game.ohno"), /^\/\/ @game /);
    });

    it("is made of a board, started over and stopped", async () => {
      const nvim = await desk.open(BOARD.file);
      await nvim.shows(BOARD.hinted);
      nvim.command("PuzzleStartGame");
      await nvim.shows([LINE]);
      await nvim.hides(/O1##/);
      nvim.goTo(2, 1);
      assert.deepEqual(await nvim.linesAfter("o"), [LINE, "O1..", ...BOARD.lines.slice(1)]);
      nvim.command("PuzzleStartOver");
      await nvim.shows([".1..", "..1."]);
      nvim.type("o");
      nvim.command("PuzzleStopPlaying");
      await nvim.shows(BOARD.hinted);
      assert.deepEqual(await nvim.linesAfter(""), BOARD.lines);
    });

    it("shows a given red unlike a red move, and keeps it", async () => {
      const nvim = await openGame(GAME.with(1, ". 1 # ."));
      await eventually(() => {
        const [given, move] = [nvim.lookOf("2 # 2", 2), nvim.lookOf("1 # .", 2)];
        assert.deepEqual([hueOf(given.colour), hueOf(move.colour)], ["red", "red"]);
        assert.notDeepEqual(given.ground, move.ground);
      });
      nvim.type("G2wx");
      await nvim.shows(/is a given/);
      assert.deepEqual(await nvim.linesAfter("o\r"), GAME.with(1, ". 1 # ."));
    });

    it("takes a colour in place of the cell, in Normal and Insert mode", async () => {
      const nvim = await openGame();
      assert.deepEqual(await nvim.linesAfter("jo2w#w.bx"), GAME.with(1, "O 1 . #"));
      const typed = await nvim.linesAfter("4G0iOo#\x1b");
      assert.deepEqual(typed.slice(2), [". . 1 .", "O O # .", "2 2 # 2"]);
      assert.equal((await nvim.linesAfter("u0s#\x1b"))[3], "# . . .");
      assert.equal((await nvim.linesAfter("A // so.\x1b"))[3], "# . . . // so.");
    });

    it("types past a given, undoes in one step, and repeats", async () => {
      const nvim = await openGame(GAME, "vim.keymap.set('i', '#', '#')");
      assert.deepEqual(await nvim.linesAfter("jio###\x1b"), GAME.with(1, "O 1 # #"));
      assert.deepEqual(await nvim.linesAfter("u"), GAME);
      assert.deepEqual(await nvim.linesAfter("4G0io\x1bw."), GAME.with(3, "O O . ."));
    });

    if (desk.version !== "0.11") {
      it("takes a colour once with Neovim's own on-type formatting on", async () => {
        const nvim = await openGame(GAME, "vim.lsp.on_type_formatting.enable()");
        await nvim.attached();
        assert.deepEqual(await nvim.linesAfter("4GiOO#O\x1b"), GAME.with(3, "O O # O"));
      });
    }

    it("puts each colour on its own cell when an arrow follows at once", async () => {
      const nvim = await openGame();
      nvim.press("j", "o", "Down", "#", "Down", "o", "Right", "i", "o", "Right", "Right", "#");
      const lines = await nvim.linesAfter("\x1b");
      assert.deepEqual(lines.slice(1, 4), ["O 1 . .", "# . 1 .", "O O . #"]);
    });

    it("asks for no picture", async () => {
      const nvim = await openGame(
        GAME,
        `vim.g.pictures = 0
        local server = require('puzzle-lsp.server')
        local read = server.without_nulls
        server.without_nulls = function(answer)
          if type(answer) == 'table' and type(answer.svg) == 'string' and answer.status then
            vim.g.pictures = vim.g.pictures + 1
          end
          return read(answer)
        end`,
      );
      nvim.command("PuzzlePreview");
      nvim.type("jogh");
      await nvim.shows(/Hint 1/);
      assert.equal(await nvim.evaluate("vim.g.pictures"), 0);
    });

    it("marks the wrong move, and no right one", async () => {
      const nvim = await openGame(GAME.with(1, ". 1 # .").with(3, "# . . ."));
      nvim.type("gm");
      await nvim.shows(/Take back the red at row 3, column 1\./);
      await eventually(() => {
        assert.notDeepEqual(nvim.lookOf("# . . .").ground, nvim.lookOf("1 # .", 2).ground);
      });
    });

    it("goes on after a restart, and ends in tiles and a banner", async () => {
      let nvim = await openGame();
      nvim.type("jo2w#w.w.w.");
      await nvim.saveChange("game.ohno");
      nvim = await desk.open("game.ohno");
      await nvim.shows(/5 cells to go/);
      nvim.type("3G$ow.w.w#wo");
      await nvim.shows(/★ Solved! ★/);
      assert.deepEqual(await nvim.linesAfter(""), SOLVED);
      await eventually(() => {
        const grounds = [2, 4].map((offset) => hueOf(nvim.lookOf("2 2 # 2", offset).ground));
        assert.deepEqual(grounds, ["blue", "red"]);
      });
      nvim.type("u");
      await nvim.hides(/Solved!/);
    });
  });

  describe("a hint in a game", () => {
    it("says where, then why, then the move, and changes nothing", async () => {
      const nvim = await openGame(GAME, VIRTUAL_TEXT);
      nvim.type("gh");
      await nvim.shows(/^ {2}2 2 # 2\n\n {2}Hint 1\/3 {3}> next.*\n {2}Look at the /m);
      nvim.type("gh");
      await nvim.shows(/Hint 2\/3 {3}< back {3}> next/);
      nvim.type("gh");
      await nvim.shows(/Hint 3\/3.*\n {2}So the cell/);
      await nvim.hides(/■|Esc closes/);
      // The move is proposed, and must not look as if it had been made.
      await nvim.shows(/^ {2}(\S ){0,3}\?/m);
      const board = nvim.screen().match(/^ {2}\S \S \S \S$/gm) ?? [];
      assert.deepEqual(
        board.map((row) => row.trim().replaceAll("?", ".")),
        GAME.slice(1),
      );
      assert.deepEqual(await nvim.linesAfter(""), GAME);
      nvim.press("Escape");
      await nvim.hides(/Hint \d/);
      await nvim.shows(GAME.slice(1));
    });

    it("closes on an Esc that is mapped, and names no key that the user has taken", async () => {
      const nvim = await openGame(GAME, "vim.cmd('map <Esc> <Cmd>noh<CR>')", "vim.cmd('map > l')");
      nvim.type("gh");
      await nvim.shows(/Hint 1\/3 {3}= make the move/);
      nvim.type("\x1b");
      await nvim.hides(/Hint \d/);
      nvim.command(`PuzzlePlay ${"long-".repeat(20)}`);
      await nvim.shows(/Esc closes/);
      nvim.type("\x1b");
      await nvim.hides(/Esc closes/);
    });

    it("takes three keys for a move, however fast they come", async () => {
      const nvim = await openGame();
      const played = await nvim.linesAfter("gh=");
      assert.notDeepEqual(played, GAME);
      await nvim.hides(/Hint \d/);
      assert.deepEqual(await nvim.linesAfter("gh=".repeat(10)), SOLVED);
    });

    describe("that supposes", () => {
      /** A game whose next hint is long, and that hint's steps as the command line has them. */
      function hardGame(): { kind: string; text: string; cells: number[][] }[] {
        desk.sandbox.run(SERVER, ["apply", "play", "expert.ohno", "--write"]);
        return JSON.parse(desk.sandbox.run(SERVER, ["hint", "--json", "expert.ohno"])).steps;
      }

      const wordsOf = (text: string) =>
        new RegExp(text.replace(/[.?+]/g, ".").replace(/ /g, "\\s+"));

      it("walks both ways, with ghosts and the broken rule on the board", async () => {
        const steps = hardGame();
        const nvim = await desk.open("expert.ohno");
        const groups = () =>
          nvim.evaluate<string[]>(`vim.tbl_map(function(mark) return mark[4].hl_group or '' end,
            vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_get_namespaces()['puzzle-lsp.hint'], 0, -1, { details = true }))`);
        nvim.type("gh");
        for (const step of steps) {
          await nvim.shows(wordsOf(step.text));
          const drawn = await groups();
          assert.equal(drawn.includes("PuzzleHintBroken"), step.kind === "broken", step.text);
          if (step.kind === "deduce") assert.match(drawn.join(), /PuzzleGhost/);
          nvim.type(">");
        }
        nvim.type(`${steps.length - 2}<`);
        await nvim.shows(/Hint 2\/.*\n {2}Suppose/);
        const [row = 0, column = 0] = steps[1]?.cells[0] ?? [];
        await eventually(() => assert.equal(nvim.screen().split("\n")[row + 1]?.[column + 1], "?"));
      });

      it("has its text in a message where the window is too short", async () => {
        hardGame();
        const size = { columns: 60, rows: 13 };
        const nvim = await desk.start("expert.ohno", SET_UP, size);
        nvim.type("gh>");
        await nvim.shows(/Hint 2\/\d+: Suppose/);
        await nvim.hides(/Press ENTER/);
      });
    });
  });
});
