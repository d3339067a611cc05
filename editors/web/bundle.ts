/** Puts the script, the styles and the module into one page. It runs in this folder. */

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { noticesOf } from "puzzle-lsp-module/packageNotices";

const MODULE = "../module/dist";
const PAGE = "dist/playground.html";

const read = (path: string): string => readFileSync(path, "utf8");

const { outputFiles, metafile } = buildSync({
  entryPoints: ["src/main.ts", "src/page.css"],
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox121", "safari16.4"],
  outdir: "dist",
  write: false,
  metafile: true,
  legalComments: "none",
  define: { WORKER_SOURCE: JSON.stringify(read(`${MODULE}/worker.js`)) },
});
const output = (extension: string): string =>
  outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";

const script = output(".js");
if (/<!--|<\/?script/i.test(script)) throw new Error("the script has what would end it early");
const notices = `${noticesOf(".", Object.keys(metafile.inputs))}\n\n${read(`${MODULE}/NOTICES.txt`)}`;
const parts: Record<string, string> = {
  hash: createHash("sha256").update(script).digest("base64"),
  icon: encodeURIComponent(read("../vscode/media/ohno.svg").trim()),
  style: output(".css"),
  module: gzipSync(readFileSync(`${MODULE}/server.wasm`), { level: 9 }).toString("base64"),
  notices: `${read("../../LICENSE")}\n${notices}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  script,
};
const page = read("src/page.html").replace(
  /(?:\/\*)?%(\w+)%(?:\*\/)?/g,
  (_, name) => parts[name] ?? "",
);
mkdirSync("dist", { recursive: true });
writeFileSync(PAGE, page);
console.log(`Wrote ${resolve(PAGE)}, ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB.`);
