// Builds the .vsix, with this platform's server inside. If Rust can build for WebAssembly, the
// module goes in too, and the file serves every platform.
// PUZZLE_LSP_BIN names a prebuilt server, and PUZZLE_LSP_MODULE a prebuilt module.

import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { noticesOf } from "puzzle-lsp-module/packageNotices";

const extension = fileURLToPath(new URL("..", import.meta.url));
const clone = resolve(extension, "../..");
const SCHEMA = "puzzle-lsp.schema.json";
const platform = `${process.platform}-${process.arch}`;

function buildServer() {
  const messages = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--message-format=json-render-diagnostics"],
    { cwd: clone, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity },
  );
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast((message) => message.executable).executable;
}

function bundleServer(executable) {
  const folder = join(extension, "server", platform);
  const bundled = join(folder, process.platform === "win32" ? "puzzle-lsp.exe" : "puzzle-lsp");
  mkdirSync(folder, { recursive: true });
  copyFileSync(executable, bundled);
  chmodSync(bundled, 0o755);
  const notices = execFileSync(process.execPath, [join(clone, "editors/module/crateNotices.mjs")]);
  writeFileSync(join(folder, "NOTICES.txt"), notices);
}

/** The folder of the module, or undefined if this Rust cannot build it. */
function buildModule() {
  const query = ["--print", "target-libdir", "--target", "wasm32-unknown-unknown"];
  if (!existsSync(execFileSync("rustc", query, { encoding: "utf8" }).trim())) return undefined;
  execFileSync("bash", [join(clone, "editors/module/build")], { stdio: "inherit" });
  return join(clone, "editors/module/dist");
}

function bundleModule(folder) {
  for (const name of ["server.wasm", "worker.js", "node-worker.cjs", "NOTICES.txt"]) {
    cpSync(join(folder, name), join(extension, "dist/module", name));
  }
}

async function bundleScripts() {
  const shared = {
    absWorkingDir: extension,
    bundle: true,
    minify: true,
    outdir: "dist",
    metafile: true,
  };
  const host = await build({
    ...shared,
    entryPoints: { extension: "src/node/main.ts" },
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  const web = await build({
    ...shared,
    entryPoints: { web: "src/web/main.ts" },
    format: "cjs",
    target: "es2022",
    external: ["vscode"],
  });
  const page = await build({
    ...shared,
    entryPoints: ["webview/main.ts", "webview/theme.css"].map((path) => ({
      in: path,
      out: "webview",
    })),
    target: "es2022",
  });
  const sources = [host, web, page].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(join(extension, "dist/NOTICES.txt"), noticesOf(extension, sources));
}

/** The walkthrough shows the manual's pictures. */
function copyPictures() {
  const { contributes } = JSON.parse(readFileSync(join(extension, "package.json"), "utf8"));
  for (const { media } of contributes.walkthroughs.flatMap(({ steps }) => steps)) {
    copyFileSync(join(clone, "docs/images", basename(media.image)), join(extension, media.image));
  }
}

/** npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD. */
function prebuilt(variable) {
  const path = process.env[variable];
  return path ? resolve(process.env.INIT_CWD ?? ".", path) : undefined;
}

for (const folder of ["dist", "server"]) {
  rmSync(join(extension, folder), { recursive: true, force: true });
}
bundleServer(prebuilt("PUZZLE_LSP_BIN") ?? buildServer());
const module = prebuilt("PUZZLE_LSP_MODULE") ?? buildModule();
if (module) bundleModule(module);
await bundleScripts();
copyPictures();
copyFileSync(join(clone, "editors", SCHEMA), join(extension, "dist", SCHEMA));
copyFileSync(join(clone, "LICENSE"), join(extension, "LICENSE"));
await createVSIX({
  cwd: extension,
  packagePath: join(extension, "puzzle-lsp.vsix"),
  // Only Cargo.toml has the version. That in package.json is a placeholder.
  version: readFileSync(join(clone, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1],
  updatePackageJson: false,
  target: module ? undefined : platform,
  dependencies: false,
  allowMissingRepository: true,
});
if (!module) {
  console.log(
    `This file is for ${platform} alone. For one that serves every platform, run ` +
      '"rustup target add wasm32-unknown-unknown", and package it again.',
  );
}
