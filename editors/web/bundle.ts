/** Puts the scripts, the styles and the module into one page. It runs in this folder. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { noticesOf } from "puzzle-lsp-module/packageNotices";

const MODULE = "../module/dist";
const PUZZLES = "../../src/puzzles";
const PAGE = "dist/playground.html";

const read = (path: string) => readFileSync(path, "utf8");
const pack = (content: string | Buffer) => gzipSync(content, { level: 9 }).toString("base64");
const hashOf = (script: string) =>
  `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

const inputs: string[] = [];

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox121", "safari16.4"],
    write: false,
    metafile: true,
    legalComments: "none",
    define: Object.fromEntries(define),
  });
  inputs.push(...Object.keys(metafile.inputs).filter((input) => existsSync(input)));
  return outputFiles[0]?.text ?? "";
}

/** The server could write them, but a first visit would have to wait for that. */
function examples(): Record<string, string> {
  const pathOf = (name: string) => `${PUZZLES}/${name}/example.${name}`;
  const names = readdirSync(PUZZLES).filter((name) => existsSync(pathOf(name)));
  return Object.fromEntries(names.map((name) => [name, read(pathOf(name))]));
}

const boot = bundle("src/boot/boot.ts", { COMPILER_SOURCE: bundle("src/boot/compiler.ts") });
const main = bundle("src/main.ts", {
  WORKER_SOURCE: read(`${MODULE}/worker.js`),
  EXAMPLES: examples(),
});
const notices = `${read("../../LICENSE")}\n${noticesOf(".", inputs)}\n\n${read(`${MODULE}/NOTICES.txt`)}`;
const parts: Record<string, string> = {
  hashes: `${hashOf(boot)} ${hashOf(main)}`,
  icon: encodeURIComponent(read("../vscode/media/ohno.svg").trim()),
  style: bundle("src/page.css"),
  notices: notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  module: pack(readFileSync(`${MODULE}/server.wasm`)),
  main: pack(main),
  boot,
};
const page = read("src/page.html").replace(
  /(?:\/\*)?%(\w+)%(?:\*\/)?/g,
  (_, name) => parts[name] ?? "",
);
mkdirSync("dist", { recursive: true });
writeFileSync(PAGE, page);
console.log(`Wrote ${resolve(PAGE)}, ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB.`);
