import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { boxOf } from "../support/picture.ts";
import { BOARD, GAME, textOf } from "../support/puzzles.ts";
import { code, inSharedWindow, previewOf, sandbox, savesAs, withSetting } from "./suite.ts";

const GIVENS = GAME.slice(0, 1);
sandbox.write("game.ohno", textOf(GAME));

describe("VS Code's game", () => {
  inSharedWindow();

  it("starts spaced and unspoilt, with its picture", async () => {
    await code.command("Puzzle: New Game…", "5×5", "Easy");
    await code.button("Start Over").waitFor();
    await code.has(".deduced", 0);
    await eventually(async () => {
      const lines = await code.editor("Untitled-1").lines({ hints: true });
      assert.ok(lines.some((line) => line.startsWith("// @game")));
      assert.match(lines.at(-1) ?? "", /^\S( \S){4}$/);
    });
  });

  it("undoes no further than the start of the game, and never flashes the solution", async () => {
    const editor = await code.preview(BOARD.file);
    await code.button("Play").click();
    await editor.holds(GAME);
    await code.button("Start Over").waitFor();
    const version = () =>
      code.driver.run(({ window }) => window.visibleTextEditors[0]?.document.version ?? 0);
    const start = await version();
    await code.press("Control+z");
    await code.clickCell(1, 1);
    await editor.holds(GAME.with(1, "O1.."));
    await code.press("Control+z", "Control+z");
    await code.clickCell(3, 1);
    await editor.holds(GAME.with(3, "O..."));
    // Two moves and one Undo, so the text was never without its game.
    await eventually(async () => assert.equal(await version(), start + 3));
  });

  it("gives a hint in steps beside the board, and makes its move", async () => {
    const editor = await code.preview("game.ohno");
    await code.button("Hint").click();
    await code.says("#hint", /Where to look/);
    await code.find(".hinted-clue").first().waitFor();
    await code.has(".proposed", 0);
    await code.button("Next").click();
    await code.says("#hint", /Why/);
    await code.button("Back").click();
    await code.says("#hint", /Where to look/);
    await code.command("Puzzle: Hint");
    await code.says("#hint", /Why/);
    await code.button("Hint").click();
    await code.find(".proposed").first().waitFor();
    const board = await boxOf(code.find(".cells"));
    assert.ok((await boxOf(code.find("#hint"))).y >= board.y + board.height);
    await editor.holds(GAME);
    await code.button("Apply").click();
    await code.find(".move").first().waitFor();
    assert.equal(await code.notification(/./).count(), 0);
  });

  it("marks the wrong move on Check, and no other", async () => {
    await code.preview("game.ohno");
    await code.clickCell(1, 1);
    await code.clickCell(3, 1);
    await code.clickCell(3, 1);
    await code.button("Check").click();
    await code.says("#message", /row 3, column 1/i);
    await code.has('.fault[transform="translate(20 100)"]', 1);
    await code.has('.fault[transform="translate(20 20)"]', 0);
  });

  it("replaces a cell with a colour that is typed in the text", async () => {
    const editor = await code.preview("game.ohno");
    await code.goTo(4, 1);
    await code.page.keyboard.type("oo#");
    await editor.holds(GAME.with(3, "OO#."));
    // Unlike a jump of the cursor, these wait until the last colour has moved it.
    await code.press("ArrowDown", "End");
    await code.page.keyboard.type(" // box");
    await editor.holds(GAME.with(3, "OO#.").with(4, "22#2 // box"));
  });

  it("takes fast colours and arrows in order, in a spaced game", async () => {
    const spaced = (...rows: string[]) => [...GIVENS, ...rows.map((row) => [...row].join(" "))];
    sandbox.write("spaced.ohno", textOf(spaced(...BOARD.lines)));
    const editor = await code.open("spaced.ohno");
    await editor.lens(/4×4/).waitFor();
    await code.goTo(2, 1);
    const keys = "o o # ArrowDown o ArrowDown Home # ArrowRight ArrowRight o ArrowUp Home #".split(
      " ",
    );
    await Promise.all(keys.map((key) => code.press(key)));
    await editor.holds(spaced("O1#.", "#.1O", "#.O.", "22#2"));
    await code.press("Control+z");
    await editor.holds(spaced("O1#.", "..1O", "#.O.", "22#2"));
  });

  it("inserts a typed colour if puzzleLsp.overtype is off", () =>
    withSetting("puzzleLsp.overtype", false, async () => {
      const editor = await code.open("game.ohno");
      await code.goTo(4, 1);
      await code.press("#");
      await editor.root.locator(".squiggly-error").first().waitFor();
      await editor.holds(GAME.with(3, "#...."));
    }));

  it("celebrates the last move, and plays another in the same two tabs", async () => {
    await previewOf("nearly.ohno", [...GIVENS, ...BOARD.solved.with(0, ".1##")]);
    await code.clickCell(1, 1);
    await code.says("#finish", "Solved!");
    await code.button("Play Another").click();
    await code.button("2 of 2").waitFor();
    await code.press("Control+z");
    await code.button("New Game").click();
    await code.pick("5×5", "Easy");
    await code.button("3 of 3").waitFor();
    await code.cell(5, 5).waitFor();
    assert.deepEqual(await code.tabs(), [["nearly.ohno"], ["Preview nearly.ohno"]]);
  });

  it("keeps its moves and pencil marks over a reload, and stays unspoilt", async () => {
    await previewOf("kept.ohno", GAME);
    await code.clickCell(1, 1);
    await code.button("Pencil").click();
    await code.clickCell(3, 2);
    await savesAs("kept.ohno", GAME.with(1, "O1.."));
    await code.reload();
    await code.find(".pencilled.blue").waitFor();
    await code.editor("kept.ohno").shows(GAME.with(1, "O1.."));
    await code.has(".deduced", 0);
  });

  it("opens a long hint beside the board, and applies it as a second step", async () => {
    const editor = await code.open("expert.ohno");
    const lines = sandbox.read("expert.ohno").trimEnd().split("\n");
    await code.command("Puzzle: Hint");
    await code.says("#hint", /Suppose.*row \d/);
    assert.equal(await code.notification(/./).count(), 0);
    await editor.holds(lines);
    await code.command("Puzzle: Apply Hint");
    await eventually(async () => assert.notDeepEqual(await editor.lines({ hints: false }), lines));
  });

  it("shows no solution in play mode, until the status bar's item is clicked", () =>
    withSetting("puzzleLsp.mode", "play", async () => {
      const editor = await code.open(BOARD.file);
      await editor.lens(/4×4/).waitFor();
      await editor.shows(BOARD.lines);
      await code.openPreview();
      await code.has(".deduced", 0);

      await code.page.locator(".statusbar").getByText("Play Mode").click();
      await editor.shows(BOARD.hinted);
      await code.find(".deduced").first().waitFor();

      await code.command("Puzzle: Toggle Play Mode");
      await editor.shows(BOARD.lines);
      await code.has(".deduced", 0);
    }));

  it("hides the solution of a board that cannot be read, once play mode is on", () =>
    withSetting("puzzleLsp.mode", "author", async () => {
      await code.preview(BOARD.file);
      await code.find(".deduced").first().waitFor();
      await code.goTo(3, 1);
      await code.page.keyboard.insertText("%");
      await code.find(".fault.error, .stale").first().waitFor();
      await code.command("Puzzle: Toggle Play Mode");
      await code.statusBarShows("Play Mode");
      await code.has(".deduced", 0);
    }));
});
