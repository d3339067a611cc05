import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { hueOf } from "../support/looks.ts";
import { BOARD, MARKUP_TITLE, MODEL, PUZZLES, ROOM, STEP, textOf } from "../support/puzzles.ts";
import { colourOf } from "../support/vscode/editor.ts";
import { code, hasText, inSharedWindow, previewOf, sandbox, withSetting } from "./suite.ts";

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
      await hasText(code.webview.locator("#status"), puzzle.lens);
      const stage = code.webview.locator(".stage");
      const look = async () => (puzzle === MODEL ? stage.screenshot() : stage.innerHTML());
      await code.goTo(...puzzle.at);
      const picture = await look();
      await code.overtype(puzzle.at, puzzle.edited.character);
      await hasText(code.webview.locator("#status"), puzzle.edited.status);
      await eventually(async () => assert.notDeepEqual(await look(), picture));
    });
  }

  it("opens the preview from the status lens, and solves only from the lens that says so", async () => {
    const editor = await code.open(ROOM.file);
    await editor.lens(ROOM.lens).click();
    await hasText(code.webview.locator("#status"), ROOM.lens);
    await editor.holds(ROOM.lines);
    await editor.lens(/^Solve$/).click();
    await editor.holds(ROOM.solved);
  });

  it("opens from the title bar", async () => {
    await (await code.open(BOARD.file)).lens(BOARD.lens).waitFor();
    await code.page.getByRole("button", { name: /^Open Preview to the Side/ }).click();
    await hasText(code.webview.locator("#status"), BOARD.lens);
  });

  it("opens from the last hint of a drawing that has no room", async () => {
    sandbox.write("crowded.vox", textOf([...MODEL.lines, "===", "[[[1]]]"]));
    const editor = await code.open("crowded.vox");
    const link = editor.root.getByText(/more.rows/).first();
    // The lenses move the lines when they come, and Ctrl draws the hint again as a link. VS Code
    // drops a click whose press and release fall either side of one of these.
    await editor.lens(/^Solve$/).nth(1).waitFor();
    await code.page.keyboard.down("Control");
    await link.hover();
    await eventually(async () => {
      assert.equal(await link.evaluate((it) => getComputedStyle(it).cursor), "pointer");
    });
    await link.click();
    await code.page.keyboard.up("Control");
    await hasText(code.webview.locator("#status"), MODEL.lens);
  });

  it("moves the cursor to a cell clicked in the preview, and outlines it", async () => {
    await code.preview("markup.ohno");
    const cells = await code.webview.locator("rect.cells").boundingBox();
    assert.ok(cells);
    const [x, y] = [cells.x + cells.width * (3.5 / 4), cells.y + cells.height * (1.5 / 4)];
    await code.page.mouse.click(x, y);
    await code.editor("markup.ohno").holds([`// ${MARKUP_TITLE}`, ...BOARD.lines.with(1, "..1O")]);
    await code.execute("workbench.action.focusFirstEditorGroup");
    await code.statusBarShows("Ln 3, Col 4");
    await eventually(async () => {
      const cursor = await code.webview.locator(".cursor").boundingBox();
      assert.ok(cursor && cursor.x < x && x < cursor.x + cursor.width);
      assert.ok(cursor.y < y && y < cursor.y + cursor.height);
    });
  });

  it("shows a title with markup as text", async () => {
    await code.preview("markup.ohno");
    await hasText(code.webview.locator("h1"), MARKUP_TITLE);
    assert.equal(await code.webview.locator("img, b").count(), 0);
  });

  it("previews a whole drawing, marks the cursor's voxel, and turns the model", async () => {
    await code.open(MODEL.file);
    await code.goTo(...MODEL.at);
    await code.openPreview();
    await code.button("ASCII").click();
    const drawing = code.webview.locator("#drawing");
    await hasText(drawing, textOf(STEP));
    await drawing.locator("mark").first().waitFor();
    await code.webview.getByRole("button", { name: "back" }).click();
    await code.webview.getByRole("button", { name: "back", pressed: true }).waitFor();
    await eventually(async () => assert.notEqual(await drawing.textContent(), textOf(STEP)));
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
    await code.webview.locator("canvas").waitFor();
    rmSync(sandbox.path("brief.vox"));
    await code.webview.locator(".notice").waitFor();
  });

  for (const [theme, kind] of Object.entries(THEMES)) {
    it(`keeps red red and blue blue in ${theme}`, async () => {
      const editor = await code.preview("colours.ohno");
      await withSetting("workbench.colorTheme", theme, async () => {
        await code.webview.locator(`body[data-vscode-theme-kind=vscode-${kind}]`).waitFor();
        await eventually(async () => {
          for (const [hue, cell] of Object.entries({ red: "#", blue: "O" })) {
            const disc = code.webview.locator(`.stage .${hue}`).first();
            assert.equal(hueOf(await colourOf(editor.token(cell))), hue);
            assert.equal(hueOf(await colourOf(disc, "fill")), hue);
          }
        });
      });
    });
  }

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
    const title = code.webview.locator("h1");
    await hasText(title, "First");
    await code.button("Solve").click();
    await editor.holds(pack("**", "...."));
    await code.button("Next").click();
    await hasText(title, "Second");
    await code.button("Undo").click();
    await editor.holds(pack("..", "...."));
    await code.clickCell(1, 1);
    await editor.holds(pack("..", "....").with(6, "C.."));
    await code.press("Control+s");
    await eventually(() => assert.match(sandbox.read("place.chest"), /C\.\./));
    await code.page.locator(".tab.dirty").waitFor({ state: "detached" });

    sandbox.write("place.chest", textOf(pack("#..........#", "#")));
    await editor.holds(pack("#..........#", "#"));
    await hasText(code.webview.locator("#status"), /0 chests/);
    await hasText(title, "Second");
    await code.reload();
    await hasText(title, "Second");
    await code.command("Puzzle: Solve");
    await editor.holds(pack("#..........#", "#").with(6, "***"));
  });

  it("copies a drawing", async () => {
    await code.preview(MODEL.file);
    await code.button("ASCII").click();
    await code.button("Copy Drawing").click();
    await hasText(code.webview.locator("#message"), /copied/i);
    await code.goTo(6, 2);
    await code.press("Control+A", "Control+V");
    await code.editor(MODEL.file).holds(STEP);
  });

  it("shows what an action says until the next edit", async () => {
    await previewOf("three.chest", ["CCC"]);
    const message = code.webview.locator("#message");
    await code.command("Puzzle: Solve");
    await hasText(message, /three or more/);
    await code.overtype([1, 2], ".");
    await hasText(message, "");
    assert.equal(await code.notification(/./).count(), 0);
  });
});
