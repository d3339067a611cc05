/** Takes the manual's screenshots, into the folder that the argument names. */

import { createRequire } from "node:module";
import { join } from "node:path";
import type { Terminal as Xterm } from "@xterm/xterm";
import { photographPlayground } from "./screenshots-playground.ts";
import { photographVsCode } from "./screenshots-vscode.ts";
import { launchChromium } from "./support/chromium.ts";
import { Neovim, SET_UP } from "./support/neovim.ts";
import { textOf } from "./support/puzzles.ts";
import { Sandbox, TOOLS } from "./support/sandbox.ts";
import type { Size } from "./support/terminal.ts";

const SHARP = 2;

const FILES = {
  "classic.ohno": textOf([
    "// The classic board",
    ". . . . . . . . 4",
    ". . . 3 . 1 . . .",
    "4 5 . . . 2 . 3 .",
    ". . 9 . . . . . .",
    "1 . . 6 # 4 4 . .",
    ". . . . 4 . . 5 .",
    ". . . . 4 . 3 6 .",
    "2 . . . . . . . 6",
    "1 . . . . 4 . . .",
  ]),
  "storage.chest": textOf([
    "// The storage room",
    ".......C..",
    "...C..C...",
    ".........C",
    ".CC...CC..",
    "..........",
  ]),
  "stairs.vox": textOf([
    "// Stairs",
    "[[[1,0,0],",
    "  [0,0,0]],",
    " [[1,1,0],",
    "  [1,0,0]],",
    " [[1,1,1],",
    "  [1,1,0]]]",
  ]),
};

async function photographNeovim(sandbox: Sandbox, path: string): Promise<void> {
  const size = { columns: 110, rows: 25 };
  const init = [...SET_UP, "vim.o.background = 'dark'", "vim.o.number = true"];
  const nvim = new Neovim(sandbox, join(TOOLS, "current/bin/nvim"), init, "stairs.vox", size);
  try {
    await nvim.shows(/voxels/);
    nvim.command("vsplit classic.ohno | belowright split storage.chest");
    await nvim.shows(/one solution.*placeable/s);
    nvim.press("C-w", "k");
    nvim.command("PuzzleHint");
    await nvim.shows(/Esc closes/);
    nvim.type("11");
    nvim.press("C-w", "_");
    await nvim.shows(/placeable.*\.{10} .*storage/s);
    await paintTerminal(nvim.colouredScreen(), size, path);
  } finally {
    nvim.close();
  }
}

/** Paints what tmux captured, with the terminal emulator that VS Code uses. */
async function paintTerminal(screen: string, size: Size, path: string): Promise<void> {
  const browser = await launchChromium();
  const page = await browser.newPage({ deviceScaleFactor: SHARP });
  const { resolve } = createRequire(import.meta.url);
  await page.setContent('<div id="terminal" style="width: fit-content"></div>');
  await page.addStyleTag({ path: resolve("@xterm/xterm/css/xterm.css") });
  await page.addScriptTag({ path: resolve("@xterm/xterm") });
  await page.locator("#terminal").evaluate(
    (element: HTMLElement, { screen, columns, rows }) => {
      const { Terminal } = window as unknown as { Terminal: typeof Xterm };
      const font = { fontFamily: "DejaVu Sans Mono", fontSize: 15 };
      const terminal = new Terminal({ ...font, cols: columns, rows, convertEol: true });
      terminal.open(element);
      return new Promise<void>((done) => terminal.write(screen.replace(/\n$/, ""), done));
    },
    { screen, ...size },
  );
  await page.locator(".xterm-screen").screenshot({ path });
  await browser.close();
}

const images = process.argv[2] ?? ".";
const sandbox = new Sandbox(FILES);
try {
  await photographNeovim(sandbox, join(images, "neovim.png"));
} finally {
  sandbox.remove();
}
await photographPlayground(images);
await photographVsCode(images);
