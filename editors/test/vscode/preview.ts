import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { describe, it } from "node:test";
import type { InlayHint } from "vscode";
import { eventually } from "../support/eventually.ts";
import { exactly, hueOf } from "../support/looks.ts";
import { BOARD, MARKUP_TITLE, MODEL, PUZZLES, ROOM, STEP, textOf } from "../support/puzzles.ts";
import { colourOf } from "../support/vscode/editor.ts";
import { code, inSharedWindow, previewOf, sandbox, savesAs } from "./suite.ts";

const THEMES = {
  "Light Modern": "light",
  "Dark Modern": "dark",
  "Default High Contrast": "high-contrast",
  "Default High Contrast Light": "high-contrast-light",
};

const previewTab = () => code.page.getByRole("tab", { name: /^Preview/ });

describe("VS Code's preview", () => {
  inSharedWindow();

  for (const puzzle of PUZZLES) {
    it(`follows an edit of ${puzzle.file}`, async () => {
      await code.preview(puzzle.file);
      await code.says("#status", puzzle.lens);
      const stage = code.find(".stage");
      const look = async () => (puzzle === MODEL ? stage.screenshot() : stage.innerHTML());
      await code.goTo(...puzzle.at);
      const picture = await look();
      await code.overtype(puzzle.at, puzzle.edited.character);
      await code.says("#status", puzzle.edited.status);
      await eventually(async () => assert.notDeepEqual(await look(), picture));
    });
  }

  it("opens the preview from the status lens, and solves only from the lens that says so", async () => {
    const editor = await code.open(ROOM.file);
    await editor.lens(ROOM.lens).click();
    await code.says("#status", ROOM.lens);
    await editor.holds(ROOM.lines);
    await editor.lens(/^Solve$/).click();
    await editor.holds(ROOM.solved);
  });

  it("opens from the title bar", async () => {
    await (await code.open(BOARD.file)).lens(BOARD.lens).waitFor();
    await code.page.getByRole("button", { name: /^Open Preview to the Side/ }).click();
    await code.says("#status", BOARD.lens);
  });

  it("opens from the last hint of a drawing that has no room", async () => {
    sandbox.write("crowded.vox", textOf([...MODEL.lines, "===", "[[[1]]]"]));
    const editor = await code.open("crowded.vox");
    await editor.root.filter({ hasText: /more.rows/ }).waitFor();
    // Not by Ctrl+click, which VS Code drops whenever it happens to be drawing the hints again.
    await code.driver.run(async ({ commands, Range, Uri }, path) => {
      const provider = "vscode.executeInlayHintProvider";
      const model = new Range(0, 0, 6, 0);
      const hints = await commands.executeCommand<InlayHint[]>(provider, Uri.file(path), model);
      const label = hints.at(-1)?.label;
      const link = Array.isArray(label) ? label.at(-1)?.command : undefined;
      await commands.executeCommand(`${link?.command}`, ...(link?.arguments ?? []));
    }, sandbox.path("crowded.vox"));
    await code.says("#status", MODEL.lens);
  });

  it("shows a title as text, and moves both cursors to a cell that is clicked", async () => {
    const editor = await code.preview("markup.ohno");
    await code.says("h1", MARKUP_TITLE);
    await code.clickCell(2, 4);
    await editor.holds([`// ${MARKUP_TITLE}`, ...BOARD.lines.with(1, "..1O")]);
    await code.execute("workbench.action.focusFirstEditorGroup");
    await code.statusBarShows("Ln 3, Col 4");
    await code.has('[display=inline][transform="translate(140 60)"] > .cursor', 1);
  });

  it("previews a whole drawing, marks the cursor's voxel, and turns the model", async () => {
    await code.open(MODEL.file);
    await code.goTo(...MODEL.at);
    await code.openPreview();
    await code.button("ASCII").click();
    await code.says("#drawing", exactly(textOf(STEP)));
    await code.find("#drawing mark").first().waitFor();
    await code.button("Back").click();
    await code.says("[aria-pressed=true]", "Back");
    await eventually(async () =>
      assert.notEqual(await code.find("#drawing").textContent(), textOf(STEP)),
    );
    await code.editor(MODEL.file).holds(MODEL.lines);
  });

  it("closes a preview with its text", async () => {
    await code.preview(ROOM.file);
    await code.page.getByRole("tab", { name: /^store/ }).click({ button: "middle" });
    await previewTab().waitFor({ state: "detached" });
  });

  it("closes a preview when its file is deleted", async () => {
    await previewOf("doomed.chest", [".."]);
    rmSync(sandbox.path("doomed.chest"));
    await previewTab().waitFor({ state: "detached" });
  });

  it("stops drawing a binary model that is deleted", async () => {
    sandbox.writeBinaryModel("brief.vox", textOf(MODEL.lines));
    await code.open("brief.vox");
    await code.find("canvas").waitFor();
    rmSync(sandbox.path("brief.vox"));
    await code.find(".notice").waitFor();
  });

  it("keeps red red and blue blue in every theme", async (test) => {
    test.after(() => code.configure("workbench.colorTheme"));
    const editor = await code.preview("colours.ohno");
    for (const [theme, kind] of Object.entries(THEMES)) {
      await code.configure("workbench.colorTheme", theme);
      await code.has(`body[data-vscode-theme-kind=vscode-${kind}]`, 1);
      await eventually(async () => {
        for (const [hue, cell] of Object.entries({ red: "#", blue: "O" })) {
          const disc = code.find(`.stage .${hue}`).first();
          assert.equal(hueOf(await colourOf(editor.token(cell))), hue, theme);
          assert.equal(hueOf(await colourOf(disc, "fill")), hue, theme);
        }
      });
    }
  });

  it("keeps its place in a titled pack through a reload, an Undo and another program's edit", async () => {
    const pack = (first: string, last: string) => [
      "// A pack",
      "===",
      "// First",
      first,
      "===",
      "// Second",
      "...",
      "===",
      "// Third",
      last,
    ];
    const editor = await previewOf("place.chest", pack("..", "...."));
    await code.says("h1", "First");
    await code.button("Solve").click();
    await editor.holds(pack("**", "...."));
    await code.button("Next").click();
    await code.says("h1", "Second");
    await code.button("Undo").click();
    await editor.holds(pack("..", "...."));
    await code.clickCell(1, 1);
    await savesAs("place.chest", pack("..", "....").with(6, "C.."));

    sandbox.write("place.chest", textOf(pack("#..........#", "#")));
    await editor.holds(pack("#..........#", "#"));
    await code.says("#status", /0 chests/);
    await code.says("h1", "Second");
    await code.reload();
    await code.says("h1", "Second");
    await code.command("Puzzle: Solve");
    await editor.holds(pack("#..........#", "#").with(6, "***"));
  });

  it("copies a drawing", async () => {
    await code.preview(MODEL.file);
    await code.button("ASCII").click();
    await code.button("Copy Drawing").click();
    await code.says("#message", /copied/i);
    await code.goTo(6, 2);
    await code.press("Control+A", "Control+V");
    await code.editor(MODEL.file).holds(STEP);
  });

  it("shows what an action says until the next edit", async () => {
    await previewOf("three.chest", ["CCC"]);
    await code.command("Puzzle: Solve");
    await code.says("#message", /three or more/);
    await code.overtype([1, 2], ".");
    await code.has("#message:empty", 1);
    assert.equal(await code.notification(/./).count(), 0);
  });
});
