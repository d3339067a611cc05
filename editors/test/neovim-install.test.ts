import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { inEachNeovim, PLUGIN, USE_PLUGIN, USE_SERVER } from "./support/neovim.ts";
import { BOARD, MODEL, ROOM, textOf } from "./support/puzzles.ts";
import { SERVER } from "./support/sandbox.ts";

const CLIENTS = "#vim.lsp.get_clients()";

inEachNeovim((desk) => {
  /** A copy of the plugin in a clone of its own, where no server has been built. */
  function freshClone(): string {
    const clone = join(desk.sandbox.home, "puzzle-lsp");
    cpSync(PLUGIN, join(clone, "editors/neovim"), { recursive: true });
    return clone;
  }

  function linkServer(path: string): void {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(SERVER, path);
  }

  describe("installing", () => {
    it("says what to do without a server, and finds one built in the clone", async () => {
      const clone = freshClone();
      desk.sandbox.run(join(clone, "editors/neovim/install"));
      const nvim = await desk.start(BOARD.file, []);
      await nvim.shows(/not found.*cargo build --release/s);
      linkServer(join(clone, "target/release/puzzle-lsp"));
      nvim.command("PuzzleRestart");
      await nvim.shows(BOARD.hinted);
    });

    it("loads where the configuration resets the paths as lazy.nvim does", async () => {
      desk.sandbox.run(join(freshClone(), "editors/neovim/install"));
      const nvim = await desk.start(BOARD.file, [
        USE_SERVER,
        "vim.loader.enable()",
        "vim.go.loadplugins, vim.go.packpath = false, vim.env.VIMRUNTIME",
        "vim.opt.rtp = { vim.fn.stdpath('config'), vim.fn.stdpath('data') .. '/site', vim.env.VIMRUNTIME }",
        "vim.cmd('runtime filetype.lua | runtime! plugin/*.lua')",
      ]);
      await nvim.shows(BOARD.hinted);
      nvim.command("PuzzleSolve");
      assert.equal(await nvim.saveChange(BOARD.file), textOf(BOARD.solved));
    });

    it("runs no server from the working folder", async () => {
      desk.sandbox.run(join(freshClone(), "editors/neovim/install"));
      linkServer(desk.sandbox.path("puzzle-lsp"));
      // This is how Windows searches.
      const nvim = await desk.start(BOARD.file, ["vim.env.PATH = '.:' .. vim.env.PATH"]);
      await nvim.shows(/server was not found/);
    });

    it("says in :checkhealth that a server is too old", async () => {
      desk.sandbox.write("../old", "#!/bin/sh\necho puzzle-lsp 0.0.9\n", 0o755);
      const nvim = await desk.open("", "vim.g.puzzle_lsp_server = '~/old'");
      const version = desk.sandbox.run(SERVER, ["--version"]).trim().split(" ")[1];
      nvim.command("checkhealth puzzle-lsp");
      await nvim.shows([`puzzle-lsp 0.0.9 is too old for this plugin, which is ${version}`]);
    });

    it("names a setting that points at nothing", async () => {
      const nvim = await desk.open(BOARD.file, "vim.g.puzzle_lsp_server = '/nowhere'");
      await nvim.shows(/puzzle_lsp_server is "\/nowhere"/);
    });

    it("says when the server dies, and restarts it", async () => {
      desk.sandbox.write(
        "../mortal",
        `#!/bin/sh\necho $$ > "$HOME/pid"\nexec "${SERVER}" "$@"\n`,
        0o755,
      );
      const nvim = await desk.open(MODEL.file, "vim.g.puzzle_lsp_server = '~/mortal'");
      await nvim.shows(MODEL.hinted);
      process.kill(Number(desk.sandbox.read("../pid")), "SIGKILL");
      await nvim.shows(/quit with exit code/); // Neovim's own message comes first.
      nvim.press("Enter");
      await nvim.shows(/stopped unexpectedly/);
      await nvim.hides(/\+----\+/);
      nvim.command("PuzzleRestart");
      await nvim.shows(MODEL.hinted);
    });

    it("takes the setup call of lazy.nvim's opts", async () => {
      // lazy.nvim calls the only module that a plugin has at its top level.
      assert.deepEqual(readdirSync(join(PLUGIN, "lua")), ["puzzle-lsp"]);
      const nvim = await desk.open(BOARD.file, "require('puzzle-lsp').setup({})");
      await nvim.shows(BOARD.hinted);
      assert.equal(await nvim.evaluate(CLIENTS), 1);
    });

    it("takes options in setup, and loads after the file has opened", async () => {
      const nvim = await desk.start(BOARD.file, []);
      const options = `{ server = '${SERVER}', settings = { mode = 'play' } }`;
      await nvim.evaluate(`(function() ${USE_PLUGIN}
          vim.cmd('runtime plugin/puzzle-lsp.lua | runtime ftdetect/puzzle-lsp.lua')
          require('puzzle-lsp').setup(${options}) return 0 end)()`);
      await nvim.shows(/cells to go/);
    });

    for (const folder of ["a repository", "a plain folder"]) {
      it(`has one client and its diagnostics after vim.lsp.enable, in ${folder}`, async () => {
        if (folder === "a repository") mkdirSync(desk.sandbox.path(".git"));
        const enable = "vim.lsp.enable('puzzle_lsp')";
        const nvim = await desk.start(BOARD.file, [USE_PLUGIN, enable, USE_SERVER]);
        await nvim.shows(BOARD.hinted);
        nvim.command(`edit ${ROOM.file}`);
        nvim.type("3|rC");
        await nvim.shows(/^E CCC/m);
        assert.equal(await nvim.evaluate(CLIENTS), 1);
      });
    }

    it("has :checkhealth and :help", async () => {
      const nvim = await desk.open(BOARD.file);
      nvim.command("checkhealth puzzle-lsp");
      await nvim.shows(/OK puzzle-lsp \d.*OK \.vox files are detected/s);
      nvim.command("help :PuzzleFill");
      await nvim.shows(/as many chests as it holds/);
    });

    if (desk.version !== "0.11") {
      it("loads through vim.pack, with the server on PATH", async () => {
        const git = ["-C", freshClone(), "-c", "user.name=test", "-c", "user.email=test"];
        for (const step of ["init", "add .", "commit -m plugin"]) {
          desk.sandbox.run("git", [...git, ...step.split(" ")]);
        }
        linkServer(join(desk.sandbox.home, "bin/puzzle-lsp"));
        desk.sandbox.env.PATH += `:${desk.sandbox.home}/bin`;
        const nvim = await desk.start(BOARD.file, [
          "vim.pack.add({ vim.fs.normalize('~/puzzle-lsp') }, {",
          "  confirm = false,",
          "  load = function(plugin)",
          "    vim.opt.runtimepath:prepend(plugin.path .. '/editors/neovim')",
          "  end,",
          "})",
        ]);
        await nvim.shows(BOARD.hinted);
      });
    }
  });
});
