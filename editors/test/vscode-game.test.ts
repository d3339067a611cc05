/** Playing 0h n0 in VS Code. */

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { BOARD, textOf } from "./support/puzzles.ts";
import { Sandbox } from "./support/sandbox.ts";
import { hasText, inOneWindow, withCodeServer } from "./support/suite.ts";
import type { Workbench } from "./support/vscode.ts";

const GIVENS = `// @game ${BOARD.lines.join("/")}`;
const GAME = [GIVENS, ...BOARD.lines];

describe("VS Code's game", () => {
  const sandbox = new Sandbox({
    "game.ohno": textOf(GAME),
    "kept.ohno": textOf(GAME),
    "nearly.ohno": textOf([GIVENS, ...BOARD.solved.with(0, ".1##")]),
    [BOARD.file]: textOf(BOARD.lines),
  });
  let code: Workbench;
  inOneWindow(withCodeServer(sandbox), (opened) => {
    code = opened;
  });

  async function play(name = "game.ohno") {
    const editor = await code.open(name);
    await code.openPreview();
    return editor;
  }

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
    const editor = await play();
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

  it("undoes no further than the start of the game", async () => {
    const editor = await play(BOARD.file);
    await code.button("Play").click();
    await code.button("Start Over").waitFor();
    await code.clickCell(1, 1);
    await code.button("Undo").dblclick();
    await code.clickCell(3, 1);
    await editor.holds(GAME.with(3, "O..."));
  });

  it("gives a hint in steps beside the board, and makes its move", async () => {
    const editor = await play();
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
    await play();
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
    const editor = await play();
    await editor.root.click();
    await code.goTo(4, 1);
    await code.page.keyboard.type("oo#");
    await editor.holds(GAME.with(3, "OO#."));
    await code.goTo(5, 5);
    await code.page.keyboard.type(" // box");
    await editor.holds(GAME.with(3, "OO#.").with(4, "22#2 // box"));
  });

  it("celebrates the last move", async () => {
    await play("nearly.ohno");
    await code.clickCell(1, 1);
    await code.webview.getByRole("heading", { name: "Solved!" }).waitFor();
  });

  it("keeps its moves and pencil marks over a reload, and stays unspoilt", async () => {
    await play("kept.ohno");
    await code.clickCell(1, 1);
    await code.button("Pencil").click();
    await code.clickCell(3, 2);
    await code.page.keyboard.press("Control+s");
    await eventually(() => assert.equal(sandbox.read("kept.ohno"), textOf(GAME.with(1, "O1.."))));
    await code.reload();
    await code.webview.locator(".pencilled.blue").waitFor();
    await code.editor("kept.ohno").shows(GAME.with(1, "O1.."));
    assert.equal(await code.webview.locator(".deduced").count(), 0);
  });
});
