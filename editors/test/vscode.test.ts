import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { hueOf } from "./support/looks.ts";
import {
  BOARD,
  FILES,
  MARKUP_TITLE,
  MODEL,
  PUZZLES,
  ROOM,
  SCENE,
  STEP,
  textOf,
} from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import { hasText, inOneWindow, withCodeServer } from "./support/suite.ts";
import { colourOf, VS_CODE, type Workbench } from "./support/vscode.ts";

const THEMES = {
  "Light Modern": "vs",
  "Dark Modern": "vs-dark",
  "Dark High Contrast": "hc-black",
  "Light High Contrast": "hc-light",
};

describe(VS_CODE, () => {
  const sandbox = new Sandbox(FILES);
  const codeServer = withCodeServer(sandbox);
  let code: Workbench;
  const use = (opened: Workbench) => {
    code = opened;
  };
  before(() => sandbox.writeBinaryModel("binary.vox", textOf(MODEL.lines)));

  describe("with no settings", () => {
    inOneWindow(codeServer, use);

    for (const puzzle of PUZZLES) {
      describe(puzzle.file, () => {
        it("shows its status and hints, and explains a cell", async () => {
          const editor = await code.open(puzzle.file);
          const { lines, hinted } = puzzle;
          await editor.shows(hinted.slice(0, lines.length));
          await eventually(async () =>
            assert.deepEqual(await editor.hangingRows(), hinted.slice(lines.length)),
          );
          await editor.lens(puzzle.lens).waitFor();
          await code.goTo(...puzzle.at);
          await code.hoverShows(puzzle.hover);
        });

        it("marks a fault as it is typed", async () => {
          const editor = await code.open(puzzle.file);
          await code.overtype(puzzle.at, puzzle.broken.character);
          await editor.root.locator(".squiggly-error").first().waitFor();
          await code.hoverShows(puzzle.broken.message);
        });

        it("solves by Ctrl+.", async () => {
          const editor = await code.open(puzzle.file);
          await editor.lens(puzzle.lens).waitFor();
          await code.quickFix(/^Solve/);
          await editor.holds(puzzle.solved);
        });

        it("follows an edit in the preview", async () => {
          const editor = await code.open(puzzle.file);
          await code.openPreview();
          await hasText(code.webview.locator("#status"), puzzle.lens);
          const stage = code.webview.locator(".stage");
          const look = async () => (puzzle === MODEL ? stage.screenshot() : stage.innerHTML());
          await editor.root.click();
          await code.goTo(...puzzle.at);
          const picture = await look();
          await code.overtype(puzzle.at, puzzle.edited.character);
          await hasText(code.webview.locator("#status"), puzzle.edited.status);
          await eventually(async () => assert.notDeepEqual(await look(), picture));
        });
      });
    }

    it("does not cut a long hint", async () => {
      const editor = await code.open("wide.chest");
      await editor.shows([`${".".repeat(50)}   ${"*".repeat(50)}`]);
    });

    it("knows an extension in capitals, and comments with //", async () => {
      const editor = await code.open("LOUD.OHNO");
      await editor.shows(BOARD.hinted);
      await code.page.keyboard.press("Control+/");
      await editor.holds(["// .1..", ...BOARD.lines.slice(1)]);
    });

    it("opens the preview from the status lens, and solves only from the lens that says so", async () => {
      const editor = await code.open(ROOM.file);
      await code.openPreview(() => editor.lens(ROOM.lens).click());
      await hasText(code.webview.locator("#status"), ROOM.lens);
      await editor.holds(ROOM.lines);
      await editor.lens(/^Solve$/).click();
      await editor.holds(ROOM.solved);
    });

    it("moves the cursor to a cell clicked in the preview, and outlines it", async () => {
      await code.open("markup.ohno");
      await code.openPreview();
      const cells = await code.webview.locator("rect.cells").boundingBox();
      assert.ok(cells);
      const [x, y] = [cells.x + cells.width * (3.5 / 4), cells.y + cells.height * (1.5 / 4)];
      await code.page.mouse.click(x, y);
      await code
        .editor("markup.ohno")
        .holds([`// ${MARKUP_TITLE}`, ...BOARD.lines.with(1, "..1O")]);
      await code.command("View: Focus First Editor Group");
      await code.statusBarShows("Ln 3, Col 4");
      await eventually(async () => {
        const cursor = await code.webview.locator(".cursor").boundingBox();
        assert.ok(cursor && cursor.x < x && x < cursor.x + cursor.width);
        assert.ok(cursor.y < y && y < cursor.y + cursor.height);
      });
    });

    it("shows a title with markup as text", async () => {
      await code.open("markup.ohno");
      await code.openPreview();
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

    it("opens a binary model as a drawing, in one tab", async () => {
      await code.openInExplorer("binary.vox");
      await code.webview.locator("canvas").waitFor();
      await code.button("ASCII").click();
      await hasText(code.webview.locator("#drawing"), textOf(STEP));
      await eventually(async () => assert.equal(await code.page.locator(".tab").count(), 1));
      await code.command("Puzzle: Export…");
      await code.pick("Text Model");
      await code.saveAs(sandbox.path("binary.text.vox"));
      await eventually(() =>
        assert.equal(sandbox.run(SERVER, ["solve", "binary.text.vox"]), textOf(STEP)),
      );
    });

    it("opens a scene whole, exports it, and turns to its parts", async () => {
      copyFileSync(SCENE.path, sandbox.path("scene.vox"));
      await code.openInExplorer("scene.vox");
      await hasText(code.webview.locator("h1"), "Scene");
      await code.button("ASCII").click();
      await hasText(code.webview.locator("#drawing"), SCENE.drawing);
      await code.command("Puzzle: Export…");
      await code.pick("Text Model");
      await code.saveAs(sandbox.path("scene.text.vox"));
      await eventually(() =>
        assert.equal(sandbox.run(SERVER, ["solve", "scene.text.vox"]), SCENE.drawing),
      );
      await code.command("Notifications: Clear All Notifications");
      await code.button("Next").click();
      await hasText(code.webview.locator("h1"), /^Part 1/);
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

    it("generates a board in a new editor", async () => {
      await code.command("Puzzle: Generate a 0h n0 Board…");
      await code.pick("Another Size…");
      await code.answer("6 x 4");
      await code.pick("Easy");
      await code
        .editor("Untitled-1")
        .lens(/6×4 · one solution · easy/)
        .waitFor();
    });

    it("starts a model", async () => {
      await code.command("Puzzle: New Voxel Model…");
      await code.pick("3×3×3");
      await code.editor("Untitled-1").lens(/3×3×3/).waitFor();
    });

    it("fills a room", async () => {
      const editor = await code.open("empty.chest");
      await code.command("Puzzle: Fill with the Most Chests");
      await editor.lens(/14 chests/).waitFor();
    });

    it("exports through a save dialog", async () => {
      await code.open(ROOM.file);
      await code.command("Puzzle: Export…");
      await code.pick("Minecraft Function");
      await code.saveAs(sandbox.path("store.mcfunction"));
      await eventually(() => assert.match(sandbox.read("store.mcfunction"), /setblock/));
    });

    it("says how to load an export, and reveals it", async () => {
      const editor = await code.open(ROOM.file);
      await editor.lens(/placeable/).waitFor();
      await code.sourceAction(/Minecraft schematic/);
      const notification = code.notification(/Wrote .*\/\/schem load store,/);
      await notification.getByRole("button", { name: "Reveal" }).click();
      await code.page
        .locator(".explorer-folders-view .selected")
        .getByText("store.schem")
        .waitFor();
    });

    for (const [theme, kind] of Object.entries(THEMES)) {
      it(`keeps red red and blue blue in ${theme}`, async () => {
        await code.useTheme(theme, kind);
        const editor = await code.open("colours.ohno");
        await code.openPreview();
        await eventually(async () => {
          for (const [hue, cell] of Object.entries({ red: "#", blue: "O" })) {
            const disc = code.webview.locator(`.stage .${hue}`).first();
            assert.equal(hueOf(await colourOf(editor.token(cell))), hue);
            assert.equal(hueOf(await colourOf(disc, "fill")), hue);
          }
        });
      });
    }
  });

  describe("in play mode", () => {
    inOneWindow(codeServer, use, { "puzzleLsp.mode": "play" });

    it("shows no solution until the status bar's item is clicked", async () => {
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
    });
  });

  describe("with a path setting", () => {
    // To the browser, code-server is a remote machine, which the user's own paths do not reach.
    const settings = ".vscode/settings.json";
    before(() => sandbox.write(settings, JSON.stringify({ "puzzleLsp.server.path": "~/mortal" })));
    after(() => sandbox.write(settings, "{}"));
    inOneWindow(codeServer, use);

    it("says what to do about a missing server, and about one that dies", async () => {
      const editor = await code.open(BOARD.file);
      const missing = code.notification(/no puzzle-lsp server at .*mortal.*puzzleLsp.server.path/);
      await missing.waitFor();
      sandbox.write(
        "../mortal",
        `#!/bin/sh\necho $$ > "$HOME/pid"\nexec "${SERVER}" "$@"\n`,
        0o755,
      );
      await missing.getByRole("button", { name: "Try Again" }).click();
      await editor.shows(BOARD.hinted);

      process.kill(Number(sandbox.read("../pid")), "SIGKILL");
      await code.notification(/stopped unexpectedly/).waitFor();
      await editor.shows(BOARD.lines);
      await code.command("Puzzle: Restart Server");
      await editor.shows(BOARD.hinted);
    });
  });
});
