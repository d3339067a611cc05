/** The entry in Node.js, which prefers a native server to the module. */

import { homedir } from "node:os";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { nodeThread } from "puzzle-lsp-module/nodeThread";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { exists, hasVirtualFolder } from "../documents";
import { type Api, activateWith } from "../extension";
import { ModuleClient, moduleFile } from "../module/client";
import { ID, type Launch, NAME, PATH_SETTING } from "../server";
import { findServer, WORKING_FOLDER } from "./executable";

export { deactivate } from "../extension";

export function activate(context: vscode.ExtensionContext): Api {
  return activateWith(context, launch, vscode.Uri.file(homedir()));
}

const launch: Launch = async (extension, options, log) => {
  const hasModule = await exists(moduleFile(extension, "server.wasm"));
  // A native server sees only the disk.
  const command = hasModule && hasVirtualFolder() ? undefined : await findServer(extension);
  if (command) {
    log.info(`Starting ${command}`);
    // The server logs to standard error, and the client would call each line there an error.
    const toLog = (input: Readable) => createInterface({ input }).on("line", (it) => log.info(it));
    const executable = { command, args: ["--stdio"], options: { cwd: WORKING_FOLDER } };
    const stdioOptions = { stdout: toLog, stderr: toLog };
    return new LanguageClient(ID, NAME, executable, { ...options, stdioOptions });
  }
  if (hasModule) {
    const script = moduleFile(extension, "node-worker.cjs").fsPath;
    return new ModuleClient(extension, () => nodeThread(script), options);
  }
  throw new Error(
    "The bundled puzzle-lsp server does not run on this machine. Install one from a clone " +
      `with "cargo install --locked --path .", or set ${PATH_SETTING}.`,
  );
};
