/** VS Code as files come and go, and in a workspace that is not trusted. */

import assert from "node:assert/strict";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { BOARD, FILES, MODEL, ROOM, textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import { hasText, inOneWindow, withCodeServer } from "./support/suite.ts";
import { VS_CODE, type Workbench } from "./support/vscode.ts";

describe(`${VS_CODE}, as files come and go`, () => {
  const pack = textOf(["[[[1]]]", "===", "[[[1,1]]]"]);
  const sandbox = new Sandbox({
    ...FILES,
    "doomed.chest": "..\n",
    "pack.vox": pack,
    "My Hall.chest": "C.\n",
  });
  const codeServer = withCodeServer(sandbox);

  describe("with puzzles", () => {
    let code: Workbench;
    inOneWindow(codeServer, (opened) => {
      code = opened;
    });
    const previewTab = () => code.page.getByRole("tab", { name: /^Preview/ });

    it("closes a preview with its text", async () => {
      await code.open(ROOM.file);
      await code.openPreview();
      await code.page.getByRole("tab", { name: /^store/ }).click({ button: "middle" });
      await previewTab().waitFor({ state: "detached" });
    });

    it("closes a preview when its file is deleted", async () => {
      await code.open("doomed.chest");
      await code.openPreview();
      rmSync(sandbox.path("doomed.chest"));
      await previewTab().waitFor({ state: "detached" });
    });

    it("stops drawing a binary model that is deleted", async () => {
      sandbox.writeBinaryModel("brief.vox", textOf(MODEL.lines));
      await code.openInExplorer("brief.vox");
      await code.webview.locator("canvas").waitFor();
      rmSync(sandbox.path("brief.vox"));
      await code.webview.locator(".notice").waitFor();
    });

    it("never exports onto the source", async () => {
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
      await code.open("My Hall.chest");
      await code.command("Puzzle: Export…");
      await code.pick("Minecraft Function");
      await eventually(async () =>
        assert.match(await code.prompt.input.inputValue(), /\/my.hall\.mcfunction$/),
      );
      assert.doesNotMatch(await code.prompt.input.inputValue(), / /);
    });

    it("hides the solution of a board that cannot be read, once play mode is on", async () => {
      const editor = await code.open(BOARD.file);
      await code.openPreview();
      await code.webview.locator(".deduced").first().waitFor();
      await editor.root.click();
      await code.goTo(3, 1);
      await code.page.keyboard.insertText("%");
      await code.webview.locator(".fault.error, .stale").first().waitFor();
      await code.command("Puzzle: Toggle Play Mode");
      await code.statusBarShows("Play Mode");
      await eventually(async () => assert.equal(await code.webview.locator(".deduced").count(), 0));
    });
  });

  for (const [way, arrive] of Object.entries({
    "is written": (folder: string) => sandbox.write(`${folder}/late.chest`, "CCC\n"),
    "comes in a folder": (folder: string) => {
      sandbox.write("../outside/late.chest", "CCC\n");
      renameSync(sandbox.path("../outside"), `${folder}/moved`);
    },
  })) {
    it(`checks the first puzzle that ${way}`, async () => {
      const folder = sandbox.path(`../${way.replaceAll(" ", "-")}`);
      mkdirSync(folder);
      const code = await codeServer.openFolder(folder);
      await code.logShows(/./);
      arrive(folder);
      await hasText(code.page.locator("#status\\.problems"), /^\s*1\s/);
      await code.page.close();
    });
  }
});

describe(`${VS_CODE}, in a workspace that is not trusted`, () => {
  const sandbox = new Sandbox({ [BOARD.file]: textOf(BOARD.lines) });
  const codeServer = withCodeServer(sandbox, { asksForTrust: true });
  const quiet = { "security.workspace.trust.startupPrompt": "never" };
  sandbox.write("bin/server", `#!/bin/sh\ntouch "$HOME/ran"\nexec "${SERVER}" "$@"\n`, 0o755);

  async function openWith(path: string, file: string): Promise<Workbench> {
    sandbox.write(file, JSON.stringify({ "puzzleLsp.server.path": path }));
    const code = await codeServer.openWindow(quiet);
    await code.open(BOARD.file);
    return code;
  }

  it("ignores the workspace's own setting", async () => {
    const code = await openWith(sandbox.path("bin/server"), ".vscode/settings.json");
    await code.editor(BOARD.file).shows(BOARD.hinted);
    assert.ok(!existsSync(sandbox.path("../ran")));
    await code.page.close();
  });

  it("does not look there for the user's relative path", async () => {
    const code = await openWith("bin/server", "../data/Machine/settings.json");
    await code.notification(/not trusted/).waitFor();
    assert.ok(!existsSync(sandbox.path("../ran")));
    await code.page.close();
  });
});
