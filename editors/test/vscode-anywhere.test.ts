/** Where no native server can run: in the browser's own extension host, and on files that are on no disk. */

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import manifest from "puzzle-lsp/package.json" with { type: "json" };
import { eventually } from "./support/eventually.ts";
import { BOARD, FILES, MODEL, ROOM, textOf } from "./support/puzzles.ts";
import { Sandbox } from "./support/sandbox.ts";
import { hasText, withCodeServer } from "./support/suite.ts";

describe("VS Code anywhere", () => {
  const sandbox = new Sandbox({ ...FILES, "closed.chest": "CCC\n" });
  const codeServer = withCodeServer(sandbox);

  it("runs in the browser's extension host, with closed files, binary models and exports", async () => {
    sandbox.writeBinaryModel("binary.vox", textOf(MODEL.lines));
    const kinds = { [`${manifest.publisher}.${manifest.name}`]: ["web"] };
    const code = await codeServer.openWindow({ "remote.extensionKind": kinds });
    const editor = await code.open(BOARD.file);
    await editor.shows(BOARD.hinted);
    await code.command("View: Toggle Problems");
    await code.page.locator(".markers-panel").getByText("closed.chest").waitFor();
    await code.openInExplorer("binary.vox");
    await hasText(code.webview.locator("#status"), /4 voxels/);
    await (await code.open(ROOM.file)).lens(/placeable/).waitFor();
    await code.sourceAction(/Export as SVG/);
    await eventually(() => assert.match(sandbox.read("store.svg"), /^<svg/));
    await code.logShows(/WebAssembly/);
    await code.page.close();
  });

  it("serves a virtual workspace, though it has a native server", async () => {
    const code = await codeServer.openFolder("tmp:/");
    await code.page.locator(".explorer-folders-view").hover();
    await code.page
      .getByRole("button", { name: /^New File/ })
      .first()
      .click();
    await code.page.locator(".explorer-folders-view input").fill("room.chest");
    await code.page.keyboard.press("Enter");
    const editor = await code.open("room.chest");
    // The file opens so soon that the Enter can reach it.
    await code.page.keyboard.press("Control+A");
    await code.page.keyboard.insertText("CC...");
    await editor.shows(["CC...   CC.**"]);
    await code.sourceAction(/Export as SVG/);
    await code.page.locator(".explorer-folders-view").getByText("room.svg").waitFor();
    await code.logShows(/WebAssembly/);
    await code.page.close();
  });
});
