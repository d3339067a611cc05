import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { BOARD } from "../support/puzzles.ts";
import { code, hasText, inSharedWindow, sandbox } from "./suite.ts";

describe("VS Code's new puzzles", () => {
  inSharedWindow();

  it("generates a board in a new editor", async () => {
    await code.command("Puzzle: Generate a 0h n0 Board…");
    await code.pick("Another Size…");
    await code.answer("6 x 4");
    await code.pick("Easy");
    await code
      .editor("Untitled-1")
      .lens(/6×4 · one solution · easy/)
      .waitFor();
    await hasText(code.webview.locator("#status"), /6×4/);
  });

  it("starts a model", async () => {
    await code.command("Puzzle: New Voxel Model…");
    await code.pick("3×3×3");
    await code.editor("Untitled-1").lens(/3×3×3/).waitFor();
    await hasText(code.webview.locator("#status"), /3×3×3/);
  });

  it("opens with a new room, which has walls and a door", async () => {
    await code.command("Puzzle: New Room…");
    await code.pick("Another Size…");
    await code.answer("5x4");
    await code.pick("Before 1.13");
    await code.webview.getByRole("gridcell", { name: /wall$/ }).first().waitFor();
    await code.editor("Untitled-1").holds(["#####", "#...#", "#...#", "##.##"]);
  });

  it("opens from the walkthrough", async () => {
    await code.command("Welcome: Open Walkthrough...");
    await code.pick("Get Started with Puzzles");
    await code.page.getByRole("button", { name: /^Plan a chest room/ }).click();
    await code.page.getByRole("button", { name: "Open a Room" }).click();
    await hasText(code.webview.locator("h1"), "A storeroom");
  });

  for (const [entry, status] of Object.entries({
    "Chest Room": /7 chests/,
    "0h n0 Board": /one solution/,
    "Voxel Model": /18 voxels/,
  })) {
    it(`opens with a ${entry} from File > New File`, async () => {
      await code.command("Create: New File...");
      await code.pick(entry);
      await hasText(code.webview.locator("#status"), status);
    });
  }

  it("opens no second text tab for a new room from the picture, and keeps Redo after an Undo too many", async () => {
    await code.preview(BOARD.file);
    await code.button("Select").click();
    await code.command("Puzzle: New Room…");
    await code.pick("Another Size…");
    await code.answer("5x4");
    await code.pick("Before 1.13");
    await code.webview.getByRole("gridcell", { name: /wall$/ }).first().waitFor();
    const room = ["#####", "#...#", "#...#", "##.##"];
    await code.editor("Untitled-1").holds(room);
    await code.button("Undo").dblclick();
    await code.webview.locator(".starters").waitFor();
    await code.button("Redo").click();
    await code.editor("Untitled-1").holds(room);
    await code.cell(1, 1).waitFor();
    const counts = (await code.tabs()).map((column) => column.length);
    assert.deepEqual(counts, [2, 1]);
  });

  it("fills an empty file from its picture, and switches a room's rules", async () => {
    sandbox.write("new.chest", "");
    const editor = await code.open("new.chest");
    await code.execute("puzzleLsp.openPreview");
    await code.button("Start from an example").click();
    await hasText(code.webview.locator("#status"), /7 chests.*classic rules/);
    await code.command("Puzzle: Switch the Rules");
    await editor.lens(/modern rules/).waitFor();
    assert.deepEqual(await code.tabs(), [["new.chest"], ["Preview new.chest"]]);
  });

  it("starts a blank board", async () => {
    await code.command("Puzzle: New Blank 0h n0 Board…");
    await code.pick("5×5");
    await eventually(async () =>
      assert.equal(await code.webview.getByRole("gridcell", { name: /undecided/ }).count(), 25),
    );
  });
});
