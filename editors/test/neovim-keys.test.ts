import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { inEachNeovim, type Neovim } from "./support/neovim.ts";
import { BOARD, MODEL, ROOM } from "./support/puzzles.ts";

const [CTRL_A, CTRL_V, CTRL_X] = ["\x01", "\x16", "\x18"];
const CUBE = [
  "[[[0,0,0],",
  "  [0,0,0]],",
  " [[0,0,0],",
  "  [0,0,0]],",
  " [[0,0,0],",
  "  [0,0,0]]]",
];

function cursorAfter(nvim: Neovim, keys: string): Promise<number[]> {
  nvim.type(keys);
  return nvim.evaluate("{ vim.fn.line('.'), vim.fn.col('.') }");
}

inEachNeovim((desk) => {
  describe("cycling a cell", () => {
    it("goes round the palette both ways, one undo step each", async () => {
      const nvim = await desk.openText("a.chest", ["..", ".."]);
      assert.deepEqual(await nvim.linesAfter("\r"), ["C.", ".."]);
      assert.deepEqual(await nvim.linesAfter(`${CTRL_A}w${CTRL_X}`), ["#_", ".."]);
      assert.deepEqual(await nvim.linesAfter("u"), ["#.", ".."]);
      assert.deepEqual(await nvim.linesAfter("u"), ["C.", ".."]);
      assert.deepEqual(await nvim.linesAfter("G2\r"), ["C.", "#."]);
    });

    it("counts a number up and down, and keeps the cursor on it", async () => {
      const row = (first: string) => `${first} . . . . . . . . . . .`;
      const nvim = await desk.openText("a.ohno", [row("9"), row(".")]);
      const [raised] = await nvim.linesAfter(`${CTRL_A}.`);
      assert.equal(raised?.trim(), row("11"));
      const [lowered] = await nvim.linesAfter(`20${CTRL_X}`);
      assert.equal(lowered?.trim().replace(/ +/g, " "), row("1"));
    });

    it("keeps the file's own style", async () => {
      const nvim = await desk.openText("a.vox", ["[[[true, false]]]"]);
      assert.deepEqual(await nvim.linesAfter("w\rw."), ["[[[false, true]]]"]);
    });

    it("loses no key of a burst, even as the server starts", async () => {
      const nvim = await desk.openText("a.chest", Array(6).fill("......"));
      const aisles = await nvim.linesAfter(`${CTRL_X}${"w.".repeat(35)}`);
      assert.deepEqual(aisles, Array(6).fill("______"));
      assert.deepEqual((await nvim.linesAfter("uuu")).at(-1), "___...");
    });

    it("works in a macro", async () => {
      const nvim = await desk.openText("a.chest", ["......"]);
      assert.deepEqual(await nvim.linesAfter("qq\r2wq2@q"), ["C.C.C."]);
    });
  });

  describe("painting", () => {
    it("sets a block's cells and not its commas, and repeats on another layer", async () => {
      const nvim = await desk.openText("a.vox", CUBE);
      const painted = ["[[[1,1,0],", "  [1,1,0]],"];
      assert.deepEqual(await nvim.linesAfter(`w${CTRL_V}wjr1`), [...painted, ...CUBE.slice(2)]);
      const again = [...painted, ...CUBE.slice(2, 4), " [[0,1,1],", "  [0,1,1]]]"];
      assert.deepEqual(await nvim.linesAfter("2]]w."), again);
      assert.deepEqual(await nvim.linesAfter("u"), [...painted, ...CUBE.slice(2)]);
      assert.deepEqual(await nvim.linesAfter("u"), CUBE);
    });

    it("sets whole lines, a block to the lines' ends, and takes a small letter", async () => {
      const nvim = await desk.openText("a.chest", [". . . // top", ". . .", ". . ."]);
      assert.deepEqual(await nvim.linesAfter("Vr#"), ["# # # // top", ". . .", ". . ."]);
      assert.deepEqual(await nvim.linesAfter(`jw${CTRL_V}j$rc`), [
        "# # # // top",
        ". C C",
        ". C C",
      ]);
    });

    it("says why a symbol is refused, and changes nothing", async () => {
      const nvim = await desk.open(ROOM.file);
      nvim.type("Vrz");
      await nvim.shows(/.Z. is not/);
      assert.deepEqual(await nvim.linesAfter(""), ROOM.lines);
    });
  });

  describe("moving", () => {
    it("goes by cell, row and layer", async () => {
      const nvim = await desk.openText("a.vox", CUBE);
      assert.deepEqual(await cursorAfter(nvim, "w"), [1, 4]);
      assert.deepEqual(await cursorAfter(nvim, "4w"), [2, 6]);
      assert.deepEqual(await cursorAfter(nvim, "9]]"), [6, 6]);
      assert.deepEqual(await cursorAfter(nvim, "[[2b"), [3, 8]);
      nvim.press("Right", "Up", "Left");
      assert.deepEqual(await cursorAfter(nvim, ""), [2, 6]);
    });
  });

  describe("rows, columns and layers", () => {
    it("inserts and deletes them at the cursor, and repeats", async () => {
      const nvim = await desk.openText("a.chest", ["#C", "C#"]);
      assert.deepEqual(await nvim.linesAfter("\\j."), ["#C", "..", "..", "C#"]);
      assert.deepEqual(await nvim.linesAfter("2\\l"), ["#..C", "....", "....", "C..#"]);
      assert.deepEqual(await nvim.linesAfter("u"), ["#C", "..", "..", "C#"]);
      assert.deepEqual(await nvim.linesAfter("G\\dr.\\dc"), ["C", "."]);
    });

    it("adds and deletes a layer", async () => {
      const nvim = await desk.open(MODEL.file);
      nvim.type("j\\J");
      await nvim.shows(/2×2×3 · 4 voxels/);
      nvim.type("\\dl");
      await nvim.shows(/2×2×2 · 3 voxels/);
    });

    it("rotates a room", async () => {
      const nvim = await desk.openText("a.chest", ["#..", "..C"]);
      assert.deepEqual(await nvim.linesAfter("\\>"), [".#", "..", "C."]);
      assert.deepEqual(await nvim.linesAfter("\\<"), ["#..", "..C"]);
    });
  });

  describe("the keys", () => {
    it("do what they always do away from the cells, or what the user mapped", async () => {
      const mapped = "vim.keymap.set('n', '<C-x>', 'Ayes<Esc>')";
      const nvim = await desk.openText("a.ohno", ["// take 1", ...BOARD.lines], mapped);
      const lines = await nvim.linesAfter(`2w5${CTRL_A}${CTRL_X}\r"axPo# o.\x1b`);
      assert.deepEqual(lines, ["// take 6yes", ".1..", "# o.", ...BOARD.lines.slice(1)]);
      assert.equal(await nvim.evaluate("vim.fn.getreg('a')"), ".");
    });

    it("never shadow the user's own, whether global, local or made later", async () => {
      const mapping = (key: string, options = "{}") =>
        `vim.keymap.set('n', '${key}', function() vim.g.ran = vim.g.ran .. '${key}' end, ${options})`;
      const nvim = await desk.open(
        BOARD.file,
        "vim.g.ran = ''",
        mapping("<CR>"),
        `vim.api.nvim_create_autocmd('FileType', { callback = function()
          ${mapping("gh", "{ buffer = true }")} end })`,
        `vim.api.nvim_create_autocmd('VimEnter', { callback = function() ${mapping("<C-x>")} end })`,
      );
      assert.deepEqual(await nvim.linesAfter(`\rgh${CTRL_X}`), BOARD.lines);
      assert.equal(await nvim.evaluate("vim.g.ran"), "<CR>gh<C-x>");
      assert.equal((await nvim.linesAfter(CTRL_A))[0], "O1..");
      nvim.command("checkhealth puzzle-lsp");
      await nvim.shows(/Your own mapping keeps <CR> \(cycle\)/);
    });

    it("are only those that the puzzle has a use for", async () => {
      const nvim = await desk.open(ROOM.file);
      await nvim.attached();
      const mapped = `vim.tbl_filter(function(key) return vim.fn.maparg(key, 'n') ~= '' end,
        { '<CR>', 'o', 'gh', '>', ']]', '<LocalLeader>j', '<LocalLeader>J' })`;
      assert.deepEqual(await nvim.evaluate(mapped), ["<CR>", "<LocalLeader>j"]);
    });

    it("can be turned off, and the <Plug> maps stay", async () => {
      const nvim = await desk.openText(
        "a.chest",
        ["#.", ".."],
        "require('puzzle-lsp').setup({ keys = false })",
        "vim.keymap.set('n', 'Q', '<Plug>(puzzle-cycle)')",
        "vim.keymap.set('n', 'M', '<Plug>(puzzle-mirror-left-right)')",
        "vim.keymap.set('n', 'S', '<Plug>(puzzle-paint)')",
      );
      assert.deepEqual(await nvim.linesAfter("\rQl.M"), [".#", "CC"]);
      assert.deepEqual(await nvim.linesAfter("S#"), [".#", "C#"]);
    });

    it("can be changed one by one, even to a key that is mapped", async () => {
      const keys = "vim.g.puzzle_lsp_keys = { cycle = '<Space>', ['next-cell'] = false }";
      const nvim = await desk.openText(
        "a.chest",
        ["..", "..", ".."],
        keys,
        "vim.cmd('map <Space> k')",
      );
      assert.deepEqual(await nvim.linesAfter("\rw "), ["..", "..", "C."]);
    });

    it("go with the file type", async () => {
      const nvim = await desk.open(BOARD.file);
      await nvim.shows(BOARD.hinted);
      nvim.command("set filetype=text");
      const maps = `vim.fn.execute('map <buffer>') .. vim.fn.execute('imap <buffer>')`;
      assert.doesNotMatch(await nvim.evaluate(maps), /Puzzle/);
    });
  });
});
