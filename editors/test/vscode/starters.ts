import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { BOARD } from "../support/puzzles.ts";
import { code, inSharedWindow, sandbox } from "./suite.ts";

describe("VS Code's new puzzles", () => {
  inSharedWindow();

  it("generates a board in a new editor", async () => {
    await code.command("Puzzle: Generate a 0h n0 Board…", "Another Size…");
    await code.answer("6 x 4");
    await code.pick("Easy");
    await code
      .editor("Untitled-1")
      .lens(/6×4 · one solution · easy/)
      .waitFor();
    await code.says("#status", /6×4/);
  });

  it("starts a model", async () => {
    await code.command("Puzzle: New Voxel Model…", "3×3×3");
    await code.editor("Untitled-1").lens(/3×3×3/).waitFor();
    await code.says("#status", /3×3×3/);
  });

  it("opens from the walkthrough", async () => {
    await code.command("Welcome: Open Walkthrough...", "Get Started with Puzzles");
    await code.page.getByRole("button", { name: /^Plan a chest room/ }).click();
    await code.page.getByRole("button", { name: "Open a Room" }).click();
    await code.says("h1", "A storeroom");
  });

  for (const [entry, status] of Object.entries({
    "Chest Room": /7 chests/,
    "0h n0 Board": /one solution/,
    "Voxel Model": /18 voxels/,
  })) {
    it(`opens with a ${entry} from File > New File`, async () => {
      await code.command("Create: New File...", entry);
      await code.says("#status", status);
    });
  }

  it("starts a room with walls and a door in no second text tab, and keeps Redo after an Undo too many", async () => {
    await code.preview(BOARD.file);
    await code.button("Select").click();
    await code.command("Puzzle: New Room…", "Another Size…");
    await code.answer("5x4");
    await code.pick("Before 1.13");
    await code.cell(1, 1, "wall").waitFor();
    const room = ["#####", "#...#", "#...#", "##.##"];
    await code.editor("Untitled-1").holds(room);
    await code.button("Undo").dblclick();
    await code.find(".starters").waitFor();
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
    await code.says("#status", /7 chests.*classic rules/);
    await code.command("Puzzle: Switch the Rules");
    await editor.lens(/modern rules/).waitFor();
    assert.deepEqual(await code.tabs(), [["new.chest"], ["Preview new.chest"]]);
  });

  it("starts a blank board", async () => {
    await code.command("Puzzle: New Blank 0h n0 Board…", "5×5");
    await code.has("[role=gridcell][aria-label*=undecided]", 25);
  });
});
