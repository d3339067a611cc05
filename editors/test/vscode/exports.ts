import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { MODEL, ROOM, SCENE, STEP, textOf } from "../support/puzzles.ts";
import { SERVER } from "../support/sandbox.ts";
import { code, exported, inSharedWindow, previewOf, sandbox } from "./suite.ts";

const drawingOf = (model: string) => sandbox.run(SERVER, ["solve", "--lang=vox", "-"], model);

describe("VS Code's exports", () => {
  inSharedWindow();

  it("exports through a save dialog, which suggests a name that Minecraft takes", async () => {
    sandbox.write("My Hall.chest", "C.\n");
    await code.open("My Hall.chest");
    assert.match(await exported("Minecraft Function", "my_hall.mcfunction"), /setblock/);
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
    await code.command("Puzzle: Export…", "MagicaVoxel Model");
    await eventually(async () =>
      assert.match(await code.prompt.input.inputValue(), /pack-1\.magicavoxel\.vox$/),
    );
    await code.answer(sandbox.path("pack.vox"), /already exists/);
    await code.page.getByRole("button", { name: "OK", exact: true }).click();
    await code.notification(/pack\.vox|source|itself/).waitFor();
    assert.equal(sandbox.read("pack.vox"), pack);
  });

  it("exports the puzzle and the side that the picture shows", async () => {
    await previewOf("turned.vox", ["// Models", "===", "[[[1]]]", "===", "[[[1,1],[1,0]]]"]);
    await code.button("Next").click();
    await code.says("#status", /3 voxels/);
    await code.button("Back").click();
    await code.choose("Export", /SVG/);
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
    await code.find("canvas").waitFor();
    await code.button("ASCII").click();
    await code.says("#drawing", textOf(STEP));
    await eventually(async () => assert.equal(await code.page.locator(".tab").count(), 1));
    assert.equal(drawingOf(await exported("Text Model", "binary.text.vox")), textOf(STEP));
  });

  it("opens a scene whole, exports it, and turns to its parts", async () => {
    copyFileSync(SCENE.path, sandbox.path("scene.vox"));
    await code.open("scene.vox");
    await code.says("h1", "Scene");
    await code.button("ASCII").click();
    await code.says("#drawing", SCENE.drawing);
    assert.equal(drawingOf(await exported("Text Model", "scene.text.vox")), SCENE.drawing);
    await code.button("Next").click();
    await code.says("h1", /^Part 1/);
    const part = await code.find("#drawing").textContent();
    assert.equal(drawingOf(await exported("Text Model", "scene-1.text.vox")), part);
  });
});
