// Builds a .vsix for this platform, with the server inside.
// PUZZLE_LSP_BIN names a prebuilt server; without it, cargo builds one.

import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const extension = fileURLToPath(new URL("..", import.meta.url));
const clone = resolve(extension, "../..");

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
  const folder = join(extension, "server");
  const bundled = join(folder, process.platform === "win32" ? "puzzle-lsp.exe" : "puzzle-lsp");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  copyFileSync(executable, bundled);
  chmodSync(bundled, 0o755);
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
    entryPoints: { extension: "src/extension.ts" },
    platform: "node",
    target: "node20",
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
  writeNotices(Object.keys({ ...host.metafile.inputs, ...page.metafile.inputs }));
}

/** The licences of the bundled packages ask to travel with their code. */
function writeNotices(sources) {
  const packages = new Set(sources.flatMap((path) => path.match(/.*node_modules\/[^/]+/) ?? []));
  const notices = [...packages].map((folder) => {
    const licence = readdirSync(join(extension, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${basename(folder)}\n\n${readFileSync(join(extension, folder, licence), "utf8")}`;
  });
  writeFileSync(join(extension, "dist/NOTICES.txt"), notices.join("\n\n"));
}

/** The walkthrough shows the manual's pictures. */
function copyPictures() {
  const { contributes } = JSON.parse(readFileSync(join(extension, "package.json"), "utf8"));
  for (const { media } of contributes.walkthroughs.flatMap(({ steps }) => steps)) {
    copyFileSync(join(clone, "docs/images", basename(media.image)), join(extension, media.image));
  }
}

// npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD.
const prebuilt = process.env.PUZZLE_LSP_BIN;
bundleServer(prebuilt ? resolve(process.env.INIT_CWD ?? ".", prebuilt) : buildServer());
await bundleScripts();
copyPictures();
copyFileSync(join(clone, "LICENSE"), join(extension, "LICENSE"));
await createVSIX({
  cwd: extension,
  packagePath: join(extension, "puzzle-lsp.vsix"),
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
});
