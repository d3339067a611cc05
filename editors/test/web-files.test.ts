import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, beforeEach, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { ADDRESS, linkTo, type Playground, visitors } from "./support/playground.ts";
import { BOARD, GAME, MARKUP_TITLE, ROOM, SCENE, textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";

describe("the playground's files", () => {
  const visit = visitors();
  const sandbox = new Sandbox();
  let web: Playground;
  beforeEach(async () => {
    web = await visit();
  });
  after(() => sandbox.remove());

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
    await web.find(".toast").getByRole("button", { name: "Undo" }).click();
    await web.says("h1", "Changed");
  });

  it("keeps a closed file until it is deleted, and two windows agree", async () => {
    await web.open(linkTo("ohno", "// Mine\n1..\n"));
    const other = await web.openWindow();
    await web.replaceText("// Elsewhere\n1..\n");
    await other.says("h1", "Elsewhere");
    await web.button("shared.ohno").dblclick();
    await web.page.keyboard.type("board\n");
    await web.says(".problem", /has that name/);
    await web.page.getByLabel("Name", { exact: true }).fill("gift");
    await web.button("Rename").click();
    await other.says("[aria-current]", "gift.ohno");
    await web.page.getByRole("grid", { name: /^gift/ }).waitFor();
    await web.clickCell(1, 2);
    await other.shows(["// Elsewhere", "1O."], { hints: false });

    await web.button("Close gift.ohno").click();
    await other.has(".tab", 3);
    await web.page.reload();
    await web.choose("File", "Reopen gift.ohno");
    await web.shows(["// Elsewhere", "1O."], { hints: false });
    await other.has(".tab", 4);

    await web.choose("File", "Delete gift.ohno…");
    await web.button("Delete").click();
    await other.has(".tab", 3);
    await other.button("File").click();
    await other.says("[role=menu]", "Open…");
    assert.doesNotMatch(await other.page.getByRole("menu").innerText(), /gift/);
  });

  it("opens all that the first release stored", async () => {
    const game = textOf(GAME.with(1, "O1.."));
    const binary = readFileSync(SCENE.path).toString("base64");
    const files = [
      { id: "ohno", name: "board.ohno", language: "ohno", content: "// Mine\n1..\n", created: 0 },
      {
        id: "k3",
        name: "game.ohno",
        language: "ohno",
        content: game,
        origin: "49:7",
        created: 17e11,
      },
      {
        id: "x9",
        name: "a.vox",
        language: "vox",
        content: binary,
        isBinary: true,
        origin: "1:2",
        created: 18e11,
      },
    ];
    const stored = {
      ...Object.fromEntries(
        files.map((file) => [`puzzle-lsp:file:${file.id}`, JSON.stringify(file)]),
      ),
      "puzzle-lsp:memory": JSON.stringify({
        modelView: "ASCII",
        pencil: { "4,4:,1,,,,,1,,,,,,2,2,#,2": { "3,1": "#" } },
      }),
      "puzzle-lsp:last": "k3",
    };
    await web.page.addInitScript((stored) => Object.assign(localStorage, stored), stored);
    await web.openGame(ADDRESS);
    await web.says("#status", /9 cells to go/);
    await web.has(".pencilled.red", 1);
    await web.choose("Menu", /^Show the tools/);
    const tabs = ["board.ohno", "room.chest", "model.vox", "game.ohno", "a.vox"];
    assert.deepEqual(await web.find(".tab").allInnerTexts(), tabs);
    await web.button("board.ohno").click();
    await web.says("h1", "Mine");
    await web.button("a.vox").click();
    await web.says("#drawing", SCENE.drawing);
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
    const link = await web.copyLink("Share", "Copy link to edit");
    const { download } = await web.download("Save as a page to edit");
    await download.saveAs(sandbox.path("saved.html"));
    for (const address of [link, pathToFileURL(sandbox.path("saved.html")).href]) {
      const friend = await visit();
      await friend.open(address);
      assert.equal(await friend.find("h1").textContent(), title);
      assert.equal(await friend.find("img:not(.cm-widgetBuffer), b").count(), 0);
      await friend.says("#status", /one solution/);
    }
  });

  it("says what is wrong with a link", async () => {
    for (const [fragment, reason] of [
      ["#ohno=1..%E0%A4%A", /damaged/],
      ["#sudoku=1", /holds no puzzle: one starts with #play=/],
      ["#vox=", /holds no puzzle: it ends/],
      [`#chest=${".".repeat(1_000_000)}`, /longer than a million/],
    ] as const) {
      await web.open(ADDRESS + fragment);
      await web.says(".toast", reason);
      await web.says("#status", /6×6/);
    }
  });

  it("opens a file from an input that is in the document, as iOS needs", async () => {
    await web.open();
    const chooser = await web.openFileChooser();
    assert.ok(await chooser.element().evaluate((input) => input.isConnected));
    await chooser.setFiles(SCENE.path);
    await web.says("h1", "Scene");
  });

  it("opens dropped files as they were saved, or says what is wrong", async () => {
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
    await web.drop("cut.vox", readFileSync(SCENE.path).subarray(0, 60));
    await web.says("#status", /cut short/);
    await web.drop("scene.vox", readFileSync(SCENE.path));
    await web.says("h1", "Scene");
    await web.page.reload();
    await web.says("h1", "Scene");
    const { bytes } = await web.download("Export: Text Model");
    assert.equal(sandbox.run(SERVER, ["solve", "--lang=vox", "-"], `${bytes}`), SCENE.drawing);
  });
});
