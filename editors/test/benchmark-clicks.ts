/**
 * Prints how long a click takes to reach the picture. The picture draws a click at once, and again
 * when the text has changed and the server has answered, so there are two times.
 */

import { centreOf, type Point } from "./support/picture.ts";
import { textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import type { Workbench } from "./support/vscode/workbench.ts";
import { inWindow } from "./support/vscode.ts";

const CLICKS = 20;
const TARGET_MS = 30;

interface Times {
  drawn: number;
  confirmed: number;
}

/** Runs in the webview. Each time is from the event that paints to the end of a frame. */
function watchNextClick(_: Element, paintsOn: "pointerdown" | "pointerup"): void {
  const endOfFrame = () =>
    new Promise<number>((resolve) =>
      requestAnimationFrame(() => {
        // Reading a pixel waits until WebGL has really drawn.
        const gl = document.querySelector("canvas")?.getContext("webgl2");
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        setTimeout(() => resolve(performance.now()));
      }),
    );
  const written = () =>
    new Promise<void>((resolve) => {
      addEventListener("message", ({ data }) => data.value?.ok && resolve());
    });
  const times = new Promise<Times>((resolve) => {
    const measure = async ({ timeStamp }: Event) => {
      const [drawn, confirmed] = await Promise.all([endOfFrame(), written().then(endOfFrame)]);
      resolve({ drawn: drawn - timeStamp, confirmed: confirmed - timeStamp });
    };
    addEventListener(paintsOn, (event) => void measure(event), { once: true });
  });
  Object.assign(window, { times });
}

async function report(
  code: Workbench,
  name: string,
  points: Point[],
  paintsOn: "pointerdown" | "pointerup",
) {
  const body = code.find("body");
  const times: Times[] = [];
  for (const point of points) {
    await code.page.mouse.move(...point);
    await code.page.waitForTimeout(500);
    await body.evaluate(watchNextClick, paintsOn);
    await code.page.mouse.click(...point);
    times.push(await body.evaluate(() => (window as unknown as { times: Promise<Times> }).times));
  }
  const sorted = (key: keyof Times) => times.map((it) => Math.round(it[key])).sort((a, b) => a - b);
  const median = (key: keyof Times) => sorted(key)[times.length >> 1] ?? 0;
  const summary = (key: keyof Times) => `${median(key)} ms | ${sorted(key).at(-1)} ms`;
  const target = `${median("drawn") <= TARGET_MS ? "" : "**missed:** "}at most ${TARGET_MS} ms`;
  console.log(`| ${name} | ${summary("drawn")} | ${target} | ${summary("confirmed")} |`);
}

/** Rolling ground, whose columns of this height fill the bottom of a 32³ box. */
const heightAt = (x: number, z: number) => Math.round(22 + 5 * Math.sin(x / 5) * Math.cos(z / 6));
const range = (length: number) => [...Array(length).keys()];
const layer = (y: number) =>
  textOf(
    range(32).map((z) =>
      range(32)
        .map((x) => Number(31 - y < heightAt(x, z)))
        .join(""),
    ),
  );

const sandbox = new Sandbox({ "ground.vox": range(32).map(layer).join("\n") });
sandbox.write(
  "board.ohno",
  sandbox.run(SERVER, ["generate", "--size=30", "--difficulty=easy", "--seed=1"]),
);
await inWindow(sandbox, async (code) => {
  console.log("| Click | Drawn, median | Slowest | Target | Confirmed, median | Slowest |");
  console.log("|---|---|---|---|---|---|");

  await code.preview("board.ohno");
  const open = await code.find("[role=gridcell][aria-label*=undecided]").all();
  await report(
    code,
    "30×30 board",
    await Promise.all(open.slice(0, CLICKS).map(centreOf)),
    "pointerdown",
  );

  await code.open("ground.vox");
  const tops = range(CLICKS).map((n) => [n + 6.5, heightAt(n + 6, 28), 28.5]);
  const points = await Promise.all(tops.map((top) => code.voxelPoint([32, 32, 32], top)));
  await report(code, "32³ model", points, "pointerup");
});
