/** Prints how soon a large scene and the playground open, and how fast the module solves. */

import { statSync, writeFileSync } from "node:fs";
import type { Locator } from "playwright-core";
import { launchChromium } from "./support/chromium.ts";
import { moduleClient } from "./support/client.ts";
import { ADDRESS, DESKTOP, PAGE, Playground } from "./support/playground.ts";
import { cases } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import { landscape } from "./support/scenes.ts";
import type { Workbench } from "./support/vscode/workbench.ts";
import { inWindow } from "./support/vscode.ts";

const RUNS = 5;

async function median(measure: (run: number) => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let run = 0; run < RUNS; run++) values.push(await measure(run));
  return values.sort((a, b) => a - b)[RUNS >> 1] ?? 0;
}

function report(name: string, value: number, target: number, unit: string): void {
  const shown = (number: number) =>
    `${number.toLocaleString("en", { maximumSignificantDigits: 3 })}${unit}`;
  console.log(
    `| ${name} | ${shown(value)} | ${value <= target ? "" : "**missed:** "}at most ${shown(target)} |`,
  );
}

async function timed(task: () => unknown): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** The rulers come with the first frame, and reading a pixel waits until WebGL has really drawn. */
async function drawn(space: Locator): Promise<void> {
  await space.locator(".rulers span").first().waitFor();
  await space.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const gl = canvas.getContext("webgl2");
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
}

async function playground(sandbox: Sandbox): Promise<void> {
  const browser = await launchChromium();
  report("The playground's size", statSync(PAGE).size / 1e6, 4, " MB");
  const firstVerdict = async () => {
    const web = await Playground.start(browser, DESKTOP);
    await web.page.goto(ADDRESS, { waitUntil: "commit" });
    const shown = await web.page.waitForFunction(
      () =>
        document.querySelector("#status")?.textContent?.includes("one solution") &&
        performance.now(),
    );
    const time = Number(await shown.jsonValue());
    await web.close();
    return time;
  };
  report("Its first verdict, from the start of loading", await median(firstVerdict), 400, " ms");
  const scene = async () => {
    const web = await Playground.start(browser, DESKTOP);
    await web.open();
    const chooser = await web.openFileChooser();
    const time = await timed(async () => {
      await chooser.setFiles(sandbox.path("land-0.vox"));
      await drawn(web.page.locator(".space"));
    });
    await web.close();
    return time;
  };
  report("A scene of 500,000 voxels in the playground", await median(scene), 2000, " ms");
  await browser.close();
}

async function solving(sandbox: Sandbox): Promise<void> {
  const boards = cases("ohno").filter(({ set }) => set === "minimal-30");
  const editor = moduleClient();
  // A player's mode starts no search of its own.
  await editor.start({ mode: "play", timeout: 60 });
  const ratio = async (run: number) => {
    let [native, module] = [0, 0];
    for (const [index, { text }] of boards.entries()) {
      native += await timed(() => sandbox.run(SERVER, ["solve", "--lang=ohno", "-"], text));
      const uri = editor.open(`${run}-${index}.ohno`, text);
      module += await timed(() => editor.execute("puzzleLsp.run", { uri, action: "solve" }));
    }
    return module / native;
  };
  report(
    "Solving minimal 30×30 boards in the module, over the native time",
    await median(ratio),
    2,
    "×",
  );
  editor.dispose();
}

async function vsCode(code: Workbench): Promise<void> {
  await (await code.open("first.ohno")).lens(/one solution/).waitFor();
  const scene = async (run: number) => {
    await code.discardEverything();
    const row = code.page.locator(".explorer-folders-view").getByText(`land-${run}.vox`);
    return timed(async () => {
      await row.click();
      await drawn(code.find(".space"));
    });
  };
  report("The same scene in VS Code, from the click on its name", await median(scene), 2000, " ms");
}

const sandbox = new Sandbox({ "first.ohno": "1..\n" });
for (let run = 0; run < RUNS; run++) writeFileSync(sandbox.path(`land-${run}.vox`), landscape());
console.log("| Opening | Measured | Target |\n|---|---|---|");
try {
  await solving(sandbox);
  await playground(sandbox);
  await inWindow(sandbox, vsCode);
} finally {
  sandbox.remove();
}
