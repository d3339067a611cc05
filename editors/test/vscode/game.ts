import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { BOARD, textOf } from "../support/puzzles.ts";
import { code, hasText, inSharedWindow, previewOf, sandbox, withSetting } from "./suite.ts";

const GIVENS = `// @game ${BOARD.lines.join("/")}`;
const GAME = [GIVENS, ...BOARD.lines];
sandbox.write("game.ohno", textOf(GAME));

describe("VS Code's game", () => {
  inSharedWindow();

  it("starts spaced and unspoilt, with its picture", async () => {
    await code.command("Puzzle: New Game…");
    await code.pick("5×5");
    await code.pick("Easy");
    await code.button("Start Over").waitFor();
    assert.equal(await code.webview.locator(".deduced").count(), 0);
    await eventually(async () => {
      const lines = await code.editor("Untitled-1").lines({ hints: true });
      assert.ok(lines.some((line) => line.startsWith("// @game")));
      assert.match(lines.at(-1) ?? "", /^\S( \S){4}$/);
    });
  });

  it("cycles a cell on a click, keeps the givens, and starts over", async () => {
    const editor = await code.preview("game.ohno");
    for (const [row, column] of [
      [1, 1],
      [4, 3],
      [1, 2],
      [1, 3],
      [1, 3],
    ] as const)
      await code.clickCell(row, column);
    await editor.holds(GAME.with(1, "O1#."));
    await code.button("Undo").click();
    await editor.holds(GAME.with(1, "O1O."));
    await code.button("Start Over").click();
    await editor.holds(GAME);
  });

  it("undoes no further than the start of the game, and never flashes the solution", async () => {
    const editor = await code.preview(BOARD.file);
    await code.button("Play").click();
    await editor.holds(GAME);
    await code.button("Start Over").waitFor();
    const version = () =>
      code.driver.run(({ window }) => window.visibleTextEditors[0]?.document.version ?? 0, null);
    const start = await version();
    await code.press("Control+z");
    await code.clickCell(1, 1);
    await editor.holds(GAME.with(1, "O1.."));
    await code.press("Control+z", "Control+z");
    await code.clickCell(3, 1);
    await editor.holds(GAME.with(3, "O..."));
    // Two moves and one Undo, so the text was never without its game.
    assert.equal(await version(), start + 3);
  });

  it("gives a hint in steps beside the board, and makes its move", async () => {
    const editor = await code.preview("game.ohno");
    const hint = code.webview.locator("#hint");
    await code.button("Hint").click();
    await hasText(hint, /Where to look/);
    await code.webview.locator(".hinted-clue").first().waitFor();
    assert.equal(await code.webview.locator(".proposed").count(), 0);
    await code.button("Next").click();
    await hasText(hint, /Why/);
    await code.button("Back").click();
    await hasText(hint, /Where to look/);
    await code.command("Puzzle: Hint");
    await hasText(hint, /Why/);
    await code.button("Hint").click();
    await code.webview.locator(".proposed").first().waitFor();
    const [card, board] = [
      await hint.boundingBox(),
      await code.webview.locator(".cells").boundingBox(),
    ];
    assert.ok(card && board && card.y >= board.y + board.height);
    await editor.holds(GAME);
    await code.button("Apply").click();
    await code.webview.locator(".move").first().waitFor();
    assert.equal(await code.notification(/./).count(), 0);
  });

  it("marks the wrong move on Check, and no other", async () => {
    await code.preview("game.ohno");
    for (const [row, column] of [
      [1, 1],
      [3, 1],
      [3, 1],
    ] as const)
      await code.clickCell(row, column);
    await code.button("Check").click();
    await hasText(code.webview.locator("#message"), /row 3, column 1/i);
    await eventually(async () =>
      assert.equal(await code.webview.locator('.fault[transform="translate(20 100)"]').count(), 1),
    );
    assert.equal(await code.webview.locator('.fault[transform="translate(20 20)"]').count(), 0);
  });

  it("replaces a cell with a colour that is typed in the text", async () => {
    const editor = await code.preview("game.ohno");
    await code.goTo(4, 1);
    await code.page.keyboard.type("oo#");
    await editor.holds(GAME.with(3, "OO#."));
    await code.goTo(5, 5);
    await code.page.keyboard.type(" // box");
    await editor.holds(GAME.with(3, "OO#.").with(4, "22#2 // box"));
  });

  it("takes fast colours and arrows in order, in a spaced game", async () => {
    const spaced = (...rows: string[]) => [GIVENS, ...rows.map((row) => [...row].join(" "))];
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
    await previewOf("nearly.ohno", [GIVENS, ...BOARD.solved.with(0, ".1##")]);
    await code.clickCell(1, 1);
    await code.webview.getByRole("heading", { name: "Solved!" }).waitFor();
    await code.button("Play Another").click();
    await code.button("2 of 2").waitFor();
    await code.press("Control+z");
    await code.button("New Game").click();
    await code.pick("5×5");
    await code.pick("Easy");
    await code.button("3 of 3").waitFor();
    await code.cell(5, 5).waitFor();
    assert.deepEqual(await code.tabs(), [["nearly.ohno"], ["Preview nearly.ohno"]]);
  });

  it("keeps its moves and pencil marks over a reload, and stays unspoilt", async () => {
    await previewOf("kept.ohno", GAME);
    await code.clickCell(1, 1);
    await code.button("Pencil").click();
    await code.clickCell(3, 2);
    await code.press("Control+s");
    await eventually(() => assert.equal(sandbox.read("kept.ohno"), textOf(GAME.with(1, "O1.."))));
    await code.reload();
    await code.webview.locator(".pencilled.blue").waitFor();
    await code.editor("kept.ohno").shows(GAME.with(1, "O1.."));
    assert.equal(await code.webview.locator(".deduced").count(), 0);
  });

  it("reads a hint, and applies it as a second step", async () => {
    const editor = await code.open(BOARD.file);
    await code.command("Puzzle: Hint");
    await hasText(code.webview.locator("#hint"), /row \d/);
    await editor.holds(BOARD.lines);
    await code.command("Puzzle: Apply Hint");
    await eventually(async () =>
      assert.notDeepEqual(await editor.lines({ hints: false }), BOARD.lines),
    );
  });

  it("opens a long hint beside the board", async () => {
    await code.open("expert.ohno");
    await code.command("Puzzle: Hint");
    await hasText(code.webview.locator("#hint"), /Suppose/);
    assert.equal(await code.notification(/./).count(), 0);
  });

  it("shows no solution in play mode, until the status bar's item is clicked", () =>
    withSetting("puzzleLsp.mode", "play", async () => {
      const editor = await code.open(BOARD.file);
      await editor.lens(/4×4/).waitFor();
      await editor.shows(BOARD.lines);
      await code.openPreview();
      assert.equal(await code.webview.locator(".deduced").count(), 0);

      await code.page.locator(".statusbar").getByText("Play Mode").click();
      await editor.shows(BOARD.hinted);
      await code.webview.locator(".deduced").first().waitFor();

      await code.command("Puzzle: Toggle Play Mode");
      await editor.shows(BOARD.lines);
      await code.webview.locator(".deduced").first().waitFor({ state: "detached" });
    }));

  it("hides the solution of a board that cannot be read, once play mode is on", () =>
    withSetting("puzzleLsp.mode", "author", async () => {
      await code.preview(BOARD.file);
      await code.webview.locator(".deduced").first().waitFor();
      await code.goTo(3, 1);
      await code.page.keyboard.insertText("%");
      await code.webview.locator(".fault.error, .stale").first().waitFor();
      await code.command("Puzzle: Toggle Play Mode");
      await code.statusBarShows("Play Mode");
      await eventually(async () => assert.equal(await code.webview.locator(".deduced").count(), 0));
    }));
});
