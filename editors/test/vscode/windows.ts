import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { BOARD, MODEL, ROOM, textOf } from "../support/puzzles.ts";
import { SERVER } from "../support/sandbox.ts";
import { code, replaceWindow, sandbox } from "./suite.ts";

/** VS Code starts to watch a folder some time after it opens it. A change sets off no search of ours. */
async function untilWatched(file: string): Promise<void> {
  const changes = setInterval(() => sandbox.write(file, `${Date.now()}`), 200);
  const heard = code.driver.run(
    ({ workspace }) =>
      new Promise((done) => workspace.createFileSystemWatcher("**").onDidChange(done)),
  );
  await heard.finally(() => clearInterval(changes));
}

describe("VS Code in a window of its own", () => {
  for (const [way, arrive] of Object.entries({
    "is written": (folder: string) => sandbox.write(`${folder}/late.chest`, "CCC\n"),
    "comes in a folder such as pack-1.0": (folder: string) => {
      sandbox.write("../outside/late.chest", "CCC\n");
      renameSync(sandbox.path("../outside"), `${folder}/pack-1.0`);
    },
  })) {
    it(`checks the first puzzle that ${way}`, async () => {
      const folder = sandbox.path(`../${way.replaceAll(" ", "-")}`);
      sandbox.write(`${folder}/notes.txt`, "");
      await replaceWindow(folder);
      await untilWatched(`${folder}/notes.txt`);
      arrive(folder);
      await code.page.locator("#status\\.problems", { hasText: /^\s*1\s/ }).waitFor();
    });
  }

  it("runs in the browser's extension host, with closed files, binary models and exports", async () => {
    sandbox.write("../web/closed.chest", "CCC\n");
    sandbox.write("../web/room.chest", textOf(ROOM.lines));
    sandbox.write("../web/board.ohno", textOf(BOARD.lines));
    sandbox.writeBinaryModel("../web/binary.vox", textOf(MODEL.lines));
    const kinds = { "puzzle-lsp.puzzle-lsp": ["web"] };
    await replaceWindow(sandbox.path("../web"), { "remote.extensionKind": kinds });
    await (await code.open("board.ohno")).shows(BOARD.hinted);
    await code.execute("workbench.actions.view.problems");
    await code.page.locator(".markers-panel").getByText("closed.chest").waitFor();
    await code.open("binary.vox");
    await code.says("#status", /4 voxels/);
    await (await code.open("room.chest")).lens(/placeable/).waitFor();
    await code.sourceAction(/Export as SVG/);
    await eventually(() => assert.match(sandbox.read("../web/room.svg"), /^<svg/));
    await code.logShows(/WebAssembly/);
  });

  it("serves a virtual workspace, though it has a native server", async () => {
    await replaceWindow("tmp:/");
    await code.driver.run(({ workspace, Uri }) =>
      workspace.fs.writeFile(Uri.parse("tmp:/room.chest"), Buffer.from("CC...")),
    );
    await (await code.open("room.chest")).shows(["CC...   CC.**"]);
    await code.sourceAction(/Export as SVG/);
    await code.page.locator(".explorer-folders-view").getByText("room.svg").waitFor();
    await code.logShows(/WebAssembly/);
  });

  it("runs no server from an untrusted workspace, by its own setting or the user's relative path", async () => {
    const pathSetting = (path: string) => JSON.stringify({ "puzzleLsp.server.path": path });
    const server = sandbox.path("../untrusted/bin/server");
    sandbox.write(server, `#!/bin/sh\ntouch "$HOME/ran"\nexec "${SERVER}" "$@"\n`, 0o755);
    sandbox.write("../untrusted/.vscode/settings.json", pathSetting(server));
    sandbox.write("../untrusted/board.ohno", textOf(BOARD.lines));
    await replaceWindow(sandbox.path("../untrusted"), {
      "security.workspace.trust.enabled": true,
      "security.workspace.trust.startupPrompt": "never",
    });
    await (await code.open("board.ohno")).shows(BOARD.hinted);
    await code.driver.run(({ workspace }) =>
      workspace.getConfiguration().update("puzzleLsp.server.path", "bin/server", true),
    );
    await code.notification(/not trusted/).waitFor();
    assert.ok(!existsSync(sandbox.path("../ran")));
  });
});
