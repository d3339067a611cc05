import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, beforeEach, describe, it } from "node:test";
import { boxOf } from "./support/picture.ts";
import { linkTo, PAGE, PHONE, type Playground, visitors } from "./support/playground.ts";
import { BOARD, MODEL, PUZZLES, ROOM, SCENE, textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";

const PACK = [
  "// Three",
  "===",
  "// One",
  "1..",
  "===",
  "// Two",
  ...BOARD.lines,
  "===",
  "// Three",
  ".1.",
];

const SLOW_WORKERS = `{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) { setTimeout(() => post.call(this, message), 50); };
}`;

describe("editing in the playground", () => {
  const visit = visitors();
  const sandbox = new Sandbox();
  let web: Playground;
  beforeEach(async () => {
    web = await visit();
  });
  after(() => sandbox.remove());

  it("is one file of at most 4 MB", () => assert.ok(statSync(PAGE).size <= 4_000_000));

  it("has no colour that Safari cannot read before 17.5", () => {
    assert.ok(!readFileSync(PAGE, "utf8").includes("light-dark("));
  });

  it("opens on an example, and has the three puzzles", async () => {
    await web.open();
    await web.says("#status", /6×6 · one solution/);
    await web.button("room.chest").click();
    await web.says("h1", "A storeroom");
    await web.button("model.vox").click();
    await web.find("canvas").waitFor();
    await web.choose("File", "Licences");
    assert.match(await web.find("dialog textarea").inputValue(), /@codemirror.*ropey/s);
  });

  for (const puzzle of PUZZLES) {
    it(`previews, explains, checks and solves ${puzzle.file}`, async () => {
      const { keyboard, mouse } = web.page;
      await web.open(linkTo(puzzle.file.split(".")[1] ?? "", textOf(puzzle.lines)));
      await web.shows(puzzle.hinted);
      await web.says(".lens", puzzle.lens);
      await mouse.move(...(await web.pointAt(...puzzle.at)), { steps: 2 });
      await web.says(".hover", puzzle.hover);
      await web.goTo(...puzzle.at);
      await keyboard.press("Shift+ArrowRight");
      await keyboard.type(puzzle.broken.character);
      await web.find(".cm-lintRange-error").first().waitFor();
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
    await web.clickCell(1, 5);
    await web.shows(["CC..C", ...ROOM.lines.slice(1)], { hints: false });
    await web.button("Undo").click();
    await web.shows(ROOM.hinted);
  });

  it("opens on a picture that a finger can paint in, and shows the text when asked", async () => {
    web = await visit(PHONE);
    await web.open();
    await web.says("#about", /Tap/);
    assert.ok((await boxOf(web.cell(1, 1))).width >= 28);
    await web.button("Text").tap();
    await web.button("room.chest").tap();
    await web.says(".cm-content", "A storeroom");
  });

  it("acts on the board that is shown, in a pack whose first line is its title", async () => {
    await web.open(linkTo("ohno", textOf(PACK)));
    await web.says("h1", "One");
    await web.button("More").click();
    assert.ok(await web.page.getByRole("menuitem", { name: "Delete this column" }).isDisabled());
    await web.press("Escape");
    const { bytes } = await web.download("SVG Picture", "Export");
    assert.equal(
      `${bytes}`,
      sandbox.run(SERVER, ["convert", "--lang=ohno", "--to=svg", "-", "-"], "// One\n1..\n"),
    );
    await web.button("Hint").click();
    await web.says("#hint", /row 1, column/);
    await web.find("#views").getByRole("button", { name: "Solve", exact: true }).click();
    await web.shows(PACK.with(3, "1O#"), { hints: false });
  });

  it("keeps its place in a pack over an Undo, a reload and another window's edit", async () => {
    await web.open(linkTo("ohno", textOf(PACK)));
    await web.clickCell(1, 2);
    await web.button("Next").click({ clickCount: 2 });
    await web.says("h1", "Three");
    await web.button("3 of 3").click();
    await web.choose(null, "2. Two");
    await web.says("h1", "Two");
    await web.button("Undo").click();
    await web.says("#message", /another part of this file/);
    await web.says("h1", "Two");
    await web.page.reload();
    await web.says("h1", "Two");

    const other = await web.openWindow();
    await web.goTo(7, 2);
    await other.goTo(1, 1);
    await other.page.keyboard.insertText("2..\n===\n");
    await web.says("nav", "3 of 4");
    await web.says("h1", "Two");
    await web.press("Delete");
    await web.page.keyboard.type("2");
    await web.shows(["2..", "===", ...PACK.with(6, ".2..")], { hints: false });
  });

  it("offers a start in an empty file, where Undo and Redo still work", async () => {
    await web.open(linkTo("chest", textOf(ROOM.lines)));
    await web.replaceText("\n");
    await web.find(".starters").getByText("New chest room").click();
    await web.button("Start").click();
    await web.cell(7, 9).waitFor();
    await web.button("Undo").click();
    await web.says("#status", "There is no room here yet.");
    await web.button("Redo").click();
    await web.button("Fill").click();
    await web.says("#status", /^[1-9]\d* chests/);
    await web.cell(6, 5, "floor").waitFor();
  });

  it("asks which Minecraft a new room is for, names the rules and switches them", async () => {
    await web.open();
    await web.choose("File", /^New chest room/);
    await web.page.getByLabel(/Which Minecraft/).selectOption("modern");
    await web.button("Start").click();
    await web.says("#status", /modern rules/);
    // Over a cell, the pointer would have that explained instead.
    await web.page.mouse.move(0, 0);
    await web.says("#about", /Solve marks each spot/);
    await web.choose("More", /classic rules/);
    await web.says("#status", /classic rules/);
    await web.button("Rules").click();
    await web.says("dialog .legend", "Aisle");
  });

  it("exports the part and the side of a model that are shown", async () => {
    await web.open();
    await web.drop("scene.vox", readFileSync(SCENE.path));
    await web.button("Next").click();
    await web.button("2 of 3").waitFor();
    await web.button("ASCII").click();
    const front = await web.find("#drawing").textContent();
    const { bytes } = await web.download("Text Model", "Export");
    assert.equal(sandbox.run(SERVER, ["solve", "--lang=vox", "-"], `${bytes}`), front);

    await web.button("model.vox").click();
    await web.says("h1", "A chair");
    const picture = async () => `${(await web.download("SVG Picture", "Export")).bytes}`;
    const before = await picture();
    await web.button("Back").click();
    assert.notEqual(await picture(), before);
  });

  it("paints nothing in a board of JSON until it is rewritten as text", async () => {
    await web.open(linkTo("ohno", "[[1, null, null]]"));
    await web.clickCell(1, 3);
    await web.button("Rewrite it as puzzle text").click();
    await web.says("#views .actions", "Solve");
    await web.clickCell(1, 2);
    await web.says(".cm-line", /^1 ?O ?\./);
  });

  it("takes Quick Fix to the nearest problem, and words it with no backticks", async () => {
    await web.open(linkTo("ohno", textOf(["// Typo", ".1..", "..1.", "..0.", "22#2"])));
    await web.find(".cm-lintRange-error").first().waitFor();
    await web.find("#about code").first().waitFor();
    await web.button("Quick Fix").click();
    await web.page.getByRole("menu").waitFor();
    assert.doesNotMatch(await web.find("body").innerText(), /`/);
    await web.choose(null, /#|red/);
    await web.says(".cm-line", "..#.");
  });

  it("takes a warning away at the next edit", async () => {
    await web.open();
    await web.drop("photo.png", Buffer.from("x"));
    await web.says(".toast", /photo.png was not opened/);
    await web.clickCell(1, 1);
    await web.has(".toast", 0);
  });

  for (const gap of ["", " "]) {
    const row = (cells: string) => [...cells].join(gap);
    it(`overtypes the game ${row("1.....")} in order, though keys beat the server`, async () => {
      await web.page.addInitScript(SLOW_WORKERS);
      await web.open();
      await web.replaceText(`// @game 1.....\n${row("1.#...")}\n`);
      await web.closeRules();
      await web.goTo(2, 2 + gap.length);
      await web.page.keyboard.type("O#O");
      await web.press(...Array(1 + gap.length).fill("ArrowRight"), "#");
      await web.shows(["// @game 1.....", row("1O#O.#")], { hints: false });
    });
  }

  it("takes a note after a game's row, and says when a row is cut short", async () => {
    await web.open();
    await web.replaceText("// @game 1../.../...\n1..\n...\n...\n");
    await web.closeRules();
    await web.goTo(2, 4);
    await web.page.keyboard.type("// why?");
    await web.shows(["// @game 1../.../...", "1..// why?", "...", "..."], { hints: false });
    await web.goTo(3, 1);
    await web.press("Delete");
    await web.page.getByText("row 2 is not finished. The picture is the last").waitFor();
  });

  it("has a Mac's keys on a Mac", async () => {
    await web.page.addInitScript(
      "Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })",
    );
    await web.open(linkTo("ohno", "1  . .\n. .   .\n"));
    assert.equal(await web.button("Quick Fix").getAttribute("title"), "Cmd+.");
    const typed = { key: "Ï", code: "KeyF", altKey: true, shiftKey: true };
    await web.find(".cm-content").dispatchEvent("keydown", typed);
    await web.shows(["1..", "..."], { hints: false });
  });

  it("copies a model's drawing", async () => {
    await web.open(linkTo("vox", textOf(MODEL.lines)));
    await web.button("ASCII").click();
    await web.button("Copy Drawing").click();
    await web.says("#message", "Copied");
    assert.equal(
      await web.page.evaluate(() => navigator.clipboard.readText()),
      textOf(MODEL.preview),
    );
  });

  it("downloads every export, as the command line writes it", async () => {
    await web.open();
    let count = 0;
    for (const tab of ["board.ohno", "room.chest", "model.vox"]) {
      await web.button(tab).click();
      sandbox.write(tab, `${(await web.download(`Download ${tab}`)).bytes}`);
      await web.button("Share").click();
      await web.says("[role=menu]", "Export");
      const items = await web.page.getByRole("menuitem", { name: /^Export/ }).allTextContents();
      await web.press("Escape");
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
