import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { MODEL, ROOM, SCENE, STEP, textOf } from "../support/puzzles.ts";
import { SERVER } from "../support/sandbox.ts";
import { code, hasText, inSharedWindow, previewOf, sandbox } from "./suite.ts";

describe("VS Code's exports", () => {
  inSharedWindow();

  it("exports through a save dialog", async () => {
    await code.open(ROOM.file);
    await code.command("Puzzle: Export…");
    await code.pick("Minecraft Function");
    await code.prompt.accept(sandbox.path("store.mcfunction"));
    await eventually(() => assert.match(sandbox.read("store.mcfunction"), /setblock/));
  });

  it("says how to load an export, and reveals it", async () => {
    const editor = await code.open(ROOM.file);
    await editor.lens(/placeable/).waitFor();
    await code.sourceAction(/Minecraft schematic/);
    const notification = code.notification(/Wrote .*\/\/schem load store,/);
    await notification.getByRole("button", { name: "Reveal" }).click();
    await code.page.locator(".explorer-folders-view .selected").getByText("store.schem").waitFor();
  });

  it("never exports onto the source", async () => {
    const pack = textOf(["[[[1]]]", "===", "[[[1,1]]]"]);
    sandbox.write("pack.vox", pack);
    await code.open("pack.vox");
    await code.command("Puzzle: Export…");
    await code.pick("MagicaVoxel Model");
    await eventually(async () =>
      assert.match(await code.prompt.input.inputValue(), /pack-1\.magicavoxel\.vox$/),
    );
    await code.answer(sandbox.path("pack.vox"), /already exists/);
    await code.page.getByRole("button", { name: "OK", exact: true }).click();
    await code.notification(/pack\.vox|source|itself/).waitFor();
    assert.equal(sandbox.read("pack.vox"), pack);
  });

  it("suggests a name that Minecraft takes", async () => {
    sandbox.write("My Hall.chest", "C.\n");
    await code.open("My Hall.chest");
    await code.command("Puzzle: Export…");
    await code.pick("Minecraft Function");
    await eventually(async () =>
      assert.match(await code.prompt.input.inputValue(), /\/my.hall\.mcfunction$/),
    );
    assert.doesNotMatch(await code.prompt.input.inputValue(), / /);
  });

  it("exports the puzzle and the side that the picture shows", async () => {
    await previewOf("turned.vox", ["// Models", "===", "[[[1]]]", "===", "[[[1,1],[1,0]]]"]);
    await code.button("Next").click();
    await hasText(code.webview.locator("#status"), /3 voxels/);
    await code.button("Back").click();
    await code.button("Export").click();
    await code.webview.getByRole("menuitem", { name: /SVG/ }).click();
    await code.prompt.accept(sandbox.path("turned-2.svg"));
    const turned = sandbox.run(
      SERVER,
      ["convert", "-", "-", "--lang=vox", "--to=svg"],
      "[[[0,1],[1,1]]]",
    );
    await eventually(() => assert.equal(sandbox.read("turned-2.svg"), turned));
  });

  it("opens a binary model as a drawing, in one tab", async () => {
    sandbox.writeBinaryModel("binary.vox", textOf(MODEL.lines));
    await code.open("binary.vox");
    await code.webview.locator("canvas").waitFor();
    await code.button("ASCII").click();
    await hasText(code.webview.locator("#drawing"), textOf(STEP));
    await eventually(async () => assert.equal(await code.page.locator(".tab").count(), 1));
    await code.command("Puzzle: Export…");
    await code.pick("Text Model");
    await code.prompt.accept(sandbox.path("binary.text.vox"));
    await eventually(() =>
      assert.equal(sandbox.run(SERVER, ["solve", "binary.text.vox"]), textOf(STEP)),
    );
  });

  it("opens a scene whole, exports it, and turns to its parts", async () => {
    copyFileSync(SCENE.path, sandbox.path("scene.vox"));
    await code.open("scene.vox");
    await hasText(code.webview.locator("h1"), "Scene");
    await code.button("ASCII").click();
    await hasText(code.webview.locator("#drawing"), SCENE.drawing);
    await code.command("Puzzle: Export…");
    await code.pick("Text Model");
    await code.prompt.accept(sandbox.path("scene.text.vox"));
    await eventually(() =>
      assert.equal(sandbox.run(SERVER, ["solve", "scene.text.vox"]), SCENE.drawing),
    );
    await code.execute("notifications.clearAll");
    await code.button("Next").click();
    await hasText(code.webview.locator("h1"), /^Part 1/);
    const part = await code.webview.locator("#drawing").textContent();
    await code.command("Puzzle: Export…");
    await code.pick("Text Model");
    await code.prompt.accept(sandbox.path("scene-1.text.vox"));
    await eventually(() => assert.equal(sandbox.run(SERVER, ["solve", "scene-1.text.vox"]), part));
  });
});
