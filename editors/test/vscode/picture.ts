import { describe, it } from "node:test";
import { centreOf } from "../support/picture.ts";
import { BOARD, MODEL, ROOM } from "../support/puzzles.ts";
import { code, inSharedWindow, previewOf, savesAs } from "./suite.ts";

const FLOOR = ".....";

describe("VS Code's picture", () => {
  inSharedWindow();

  it("paints by dragging, erases by right-click, and undoes a stroke at a time", async () => {
    const editor = await code.preview("empty.chest");
    await code.button("Wall").click();
    await code.dragOver(code.cell(1, 1), code.cell(1, 5), code.cell(2, 5));
    await code.clickCell(1, 3, "right");
    await editor.holds(["##.##", "....#", FLOOR, FLOOR, FLOOR]);
    await code.press("Control+z");
    await editor.holds(["#####", "....#", FLOOR, FLOOR, FLOOR]);
    await code.previewHasFocus();
    await code.press("Control+z");
    await editor.holds(Array(5).fill(FLOOR));
    await code.button("Redo").click();
    await editor.holds(["#####", "....#", FLOOR, FLOOR, FLOOR]);
  });

  it("loses none of many fast clicks", async () => {
    const editor = await code.preview("empty.chest");
    const cells = [1, 2, 3, 4, 5].flatMap((row) =>
      [1, 3, 5].map((column) => code.cell(row, column)),
    );
    await code.button("Wall").click();
    for (const point of await Promise.all(cells.map(centreOf)))
      await code.page.mouse.click(...point);
    await editor.holds(Array(5).fill("#.#.#"));
  });

  it("saves the text while the picture has the focus, even with Caps Lock on", async () => {
    await previewOf("saved.chest", [FLOOR, FLOOR]);
    await code.execute("workbench.action.focusSecondEditorGroup");
    await code.previewHasFocus();
    await code.clickCell(2, 2);
    await savesAs("saved.chest", [FLOOR, ".C..."], "Control+S");
  });

  it("takes arrows, symbols and numbers, and shares its cursor with the text", async () => {
    const editor = await previewOf("blank.ohno", Array(8).fill("........"));
    await code.goTo(2, 3);
    await code.find('[aria-activedescendant="cell-2-3"]').waitFor();
    await code.execute("workbench.action.focusNextGroup");
    await code.find(".grid:focus").waitFor();
    await code.press("#", "ArrowDown", "4", "ArrowLeft", "o");
    const blank = "........";
    await editor.holds([blank, "..#.....", ".O4.....", ...Array(5).fill(blank)]);
    await code.execute("workbench.action.focusFirstEditorGroup");
    await code.statusBarShows("Ln 3, Col 2");
  });

  it("explains the cell under the pointer, shows what a clue sees, and draws errors", async () => {
    await code.preview("colours.ohno");
    await code.button("Number").click();
    await code.clickCell(1, 1);
    await code.says("#about", /sees/i);
    await code.has(".band[d*=v40]", 1);
    await code.button("Red").click();
    await code.clickCell(2, 1);
    await code.find(".fault.error").first().waitFor();
    await code.cell(1, 1).hover({ force: true });
    await code.says("#about .error", /see/);
  });

  it("stays whole through a typo", async () => {
    await code.preview(BOARD.file);
    await code.overtype([3, 2], "%");
    await code.find(".stale .fault.error").waitFor();
    await code.has("[role=gridcell]", 16);
    await previewOf("typo.ohno", BOARD.lines.with(0, ".%.."));
    await code.cell(1, 2, "unreadable").waitFor();
  });

  it("has the actions as buttons, in a menu, and in the palette", async () => {
    const editor = await code.preview(ROOM.file);
    await code.button("Solve").click();
    await editor.holds(ROOM.solved);
    await code.button("Undo").click();
    await editor.holds(ROOM.lines);
    await code.button("Select").click();
    await code.clickCell(2, 2);
    await code.choose("More", /delete.*row/i);
    await editor.holds(["CC...", "#..C."]);
    await code.command("Puzzle: Mirror Left to Right");
    await editor.holds(["...CC", ".C..#"]);
  });

  it("adds a voxel on a face, and removes one by right-click", async () => {
    const editor = await code.preview(MODEL.file);
    await code.clickVoxel([2, 2, 2], [1.5, 1, 0.5]);
    await editor.holds(MODEL.lines.with(1, " [[0,1],"));
    await code.clickVoxel([2, 2, 2], [0.5, 1.5, 2], "right");
    await editor.holds(MODEL.lines.with(1, " [[0,1],").with(2, "  [0,0]]"));
  });
});
