import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { eventually } from "./support/eventually.ts";
import { centreOf } from "./support/picture.ts";
import { ADDRESS, DESKTOP, linkTo, PAGE, PHONE, Playground } from "./support/playground.ts";
import { BOARD, MARKUP_TITLE, PUZZLES, ROOM, SCENE, textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import { launchChromium } from "./support/vscode.ts";

describe("the playground", () => {
  const sandbox = new Sandbox();
  const game = sandbox.run(SERVER, ["apply", "play", "--lang=ohno", "-"], textOf(BOARD.lines));
  let browser: Browser;
  let web: Playground;
  before(async () => {
    browser = await launchChromium();
  });
  afterEach(() => web.close());
  after(async () => {
    await browser.close();
    sandbox.remove();
  });
  const copiedLink = async () => {
    await web.choose("Share", "Copy link");
    await web.says(".toast", /Copied/);
    return web.page.evaluate(() => navigator.clipboard.readText());
  };

  describe("on a desktop", () => {
    beforeEach(async () => {
      web = await Playground.start(browser, DESKTOP);
    });

    it("opens on an example, has the three puzzles, and is one file of at most 4 MB", async () => {
      await web.open();
      await web.says("#status", /6×6 · one solution/);
      await web.button("room.chest").click();
      await web.says("h1", "A storeroom");
      await web.button("model.vox").click();
      await web.page.locator("canvas").waitFor();
      await web.choose("File", "Licences");
      assert.match(await web.page.locator("dialog textarea").inputValue(), /@codemirror.*ropey/s);
      assert.ok(statSync(PAGE).size <= 4_000_000);
    });

    for (const puzzle of PUZZLES) {
      it(`previews, explains, faults and solves ${puzzle.file}`, async () => {
        const { keyboard, mouse } = web.page;
        await web.open(linkTo(puzzle.file.split(".")[1] ?? "", textOf(puzzle.lines)));
        await web.shows(puzzle.hinted);
        await web.says(".lens", puzzle.lens);
        await web.goTo(...puzzle.at);
        await eventually(async () => {
          // The cursor is drawn late, so the last try may have opened a neighbour's hover.
          await mouse.move(DESKTOP.viewport.width - 1, DESKTOP.viewport.height - 1);
          const [x, y] = await centreOf(web.page.locator(".cm-cursor"));
          await mouse.move(x + 4, y + 1, { steps: 2 });
          await web.page
            .locator(".hover")
            .filter({ hasText: puzzle.hover })
            .waitFor({ timeout: 3000 });
        });
        await keyboard.press("Shift+ArrowRight");
        await keyboard.type(puzzle.broken.character);
        await web.page.locator(".cm-lintRange-error").first().waitFor();
        await keyboard.press("Control+Shift+M");
        await web.says(".cm-panel-lint", puzzle.broken.message);
        await keyboard.press("Escape");
        await web.goTo(...puzzle.at);
        await keyboard.press("Control+Z");
        await web.shows(puzzle.hinted);
        await keyboard.press("Control+.");
        await web.choose(null, /^Solve/);
        await web.shows(puzzle.solved, { hints: false });
      });
    }

    it("writes what is painted, and undoes it", async () => {
      await web.open(linkTo("chest", textOf(ROOM.lines)));
      await web.page.mouse.click(...(await centreOf(web.cell(1, 5))));
      await web.shows(["CC..C", ...ROOM.lines.slice(1)], { hints: false });
      await web.button("Undo").click();
      await web.shows(ROOM.hinted);
    });

    it("keeps work over a reload, and a link overwrites none", async () => {
      await web.open();
      await web.replaceText("// Mine\n1..\n");
      await web.open(linkTo("ohno", textOf(BOARD.lines)));
      await web.shows(BOARD.hinted);
      await web.replaceText("// Changed\n2..\n");
      await web.page.reload();
      await web.says("h1", "Changed");
      await web.open(linkTo("ohno", textOf(BOARD.lines)));
      await web.shows(BOARD.hinted);
      for (const [tab, title] of Object.entries({
        "board.ohno": "Mine",
        "shared.ohno": "Changed",
      })) {
        await web.button(tab).click();
        await web.says("h1", title);
      }
      await web.button("Close shared.ohno").click();
      await web.page.locator(".toast").getByRole("button", { name: "Undo" }).click();
      await web.says("h1", "Changed");
    });

    it("follows another window", async () => {
      await web.open();
      const other = new Playground(await web.page.context().newPage());
      await other.open();
      await other.replaceText("// Elsewhere\n1..\n");
      await web.says("h1", "Elsewhere");
    });

    it("says when it cannot keep work", async () => {
      await web.page.addInitScript("Storage.prototype.setItem = () => { throw new Error('full') }");
      await web.open();
      await web.replaceText("1..\n");
      await web.says(".toast", /cannot keep board.ohno/);
      await web.says("#status", /3×1/);
    });

    it("keeps a link's text text, in a link of its own and in a saved page", async () => {
      const title = `${MARKUP_TITLE} </script><!-- $& é`;
      await web.open(linkTo("ohno", textOf([`// ${title}`, ...BOARD.lines])));
      const link = await copiedLink();
      const { download } = await web.download("Save as a page");
      await download.saveAs(sandbox.path("saved.html"));
      for (const address of [link, pathToFileURL(sandbox.path("saved.html")).href]) {
        const friend = await Playground.start(browser, DESKTOP);
        await friend.open(address);
        assert.equal(await friend.page.locator("h1").textContent(), title);
        assert.equal(await friend.page.locator("img:not(.cm-widgetBuffer), b").count(), 0);
        await friend.says("#status", /one solution/);
        await friend.close();
      }
    });

    for (const [fragment, reason] of [
      ["#ohno=1..%E0%A4%A", /damaged/],
      ["#sudoku=1", /holds no puzzle/],
      ["#vox=", /holds no puzzle/],
      [`#chest=${".".repeat(1_000_000)}`, /longer than a million/],
    ] as const) {
      it(`says what is wrong with ${fragment.slice(0, 18)}`, async () => {
        await web.open(ADDRESS + fragment);
        await web.says(".toast", reason);
        await web.says("#status", /6×6/);
      });
    }

    it("opens dropped files as they were saved, and refuses others", async () => {
      await web.open();
      const text = textOf(["// Café", ...ROOM.lines]).replaceAll("\n", "\r\n");
      for (const [name, bytes] of Object.entries({
        "old.chest": Buffer.from(text, "latin1"),
        "WIDE.CHEST": Buffer.from(`\ufeff${text}\r\n`, "utf16le"),
      })) {
        await web.drop(name, bytes);
        await web.says("[aria-current]", name);
        await web.says("h1", "Café");
        await web.says("#status", ROOM.lens);
      }
      await web.drop("photo.png", Buffer.from("x"));
      await web.says(".toast", /photo.png was not opened/);
      await web.drop("cut.vox", readFileSync(SCENE.path).subarray(0, 60));
      await web.says("#status", /cut short/);
      await web.drop("scene.vox", readFileSync(SCENE.path));
      await web.says("h1", "Scene");
      await web.page.reload();
      await web.says("h1", "Scene");
      const { bytes } = await web.download("Export: Text Model");
      assert.equal(sandbox.run(SERVER, ["solve", "--lang=vox", "-"], `${bytes}`), SCENE.drawing);
    });

    it("downloads every export, as the command line writes it", async () => {
      await web.open();
      let count = 0;
      for (const tab of ["board.ohno", "room.chest", "model.vox"]) {
        await web.button(tab).click();
        sandbox.write(tab, `${(await web.download(`Download ${tab}`)).bytes}`);
        await web.button("Share").click();
        const items = await web.page.getByRole("menuitem", { name: /^Export/ }).allTextContents();
        await web.page.keyboard.press("Escape");
        for (const item of items) {
          const { download, bytes } = await web.download(item);
          const name = download.suggestedFilename();
          await web.says(".toast", `Downloaded ${name}`);
          const flags = {
            "board.solved.svg": ["--solution"],
            "model.magicavoxel.vox": ["--to=magicavoxel"],
          }[name];
          sandbox.run(SERVER, ["convert", "--force", tab, name, ...(flags ?? [])]);
          assert.ok(bytes.equals(sandbox.bytes(name)), name);
          count += 1;
        }
      }
      assert.ok(count >= 11, `${count}`);
    });
  });

  describe("on a phone", () => {
    beforeEach(async () => {
      web = await Playground.start(browser, PHONE);
    });
    const tap = async (row: number, column: number) =>
      web.page.touchscreen.tap(...(await centreOf(web.cell(row, column))));

    it("opens a shared game unspoilt, plays it by touch, and shares it as it began", async () => {
      await web.open(linkTo("ohno", game));
      await web.says("#status", /10 cells to go/);
      assert.ok(await web.page.locator(".cm-content").isHidden());
      assert.equal(await web.page.locator(".deduced").count(), 0);
      assert.ok(await web.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.ok(((await web.cell(1, 1).boundingBox())?.width ?? 0) >= 44);
      for (const [row, line] of BOARD.solved.entries()) {
        for (const [column, cell] of [...line].entries()) {
          if (BOARD.lines[row]?.[column] !== ".") continue;
          for (let taps = cell === "O" ? 1 : 2; taps > 0; taps--) await tap(row + 1, column + 1);
        }
      }
      await web.page.locator("#finish").waitFor();
      assert.equal(decodeURIComponent((await copiedLink()).split("#ohno=")[1] ?? ""), game);
      await web.page.reload();
      await web.page.locator("#finish").waitFor();
    });

    it("opens on a picture that a finger can paint in, and shows the text when asked", async () => {
      await web.open();
      await web.says("#about", /Tap/);
      assert.ok(((await web.cell(1, 1).boundingBox())?.width ?? 0) >= 28);
      await web.button("Text").tap();
      await web.button("room.chest").tap();
      await web.says(".cm-content", "A storeroom");
    });

    it("starts a new game, and says what is wrong with a size", async () => {
      await web.open();
      await web.button("New Game").tap();
      await web.page.locator("dialog select").first().selectOption({ label: "Another size…" });
      await web.page.locator("dialog input:visible").fill("0");
      await web.button("Start").tap();
      await web.says(".problem", /./);
      await web.page.locator("dialog input:visible").fill("5 × 4");
      await web.button("Start").tap();
      await web.says("#status", /5×4 · \d+ cells to go/);
      await web.button("Hint").tap();
      await web.says("#hint", /Look at/);
    });
  });
});
