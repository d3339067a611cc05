/** The entry in a browser, where the server is always the module. */

import "vscode-languageclient/browser";
import { webThread } from "puzzle-lsp-module";
import * as vscode from "vscode";
import { type Api, activateWith } from "../extension";
import { ModuleClient, moduleFile } from "../module/client";
import type { Launch } from "../server";

export { deactivate } from "../extension";

export function activate(context: vscode.ExtensionContext): Api {
  return activateWith(context, launch, vscode.Uri.file("/"));
}

/** A worker's script must have the page's origin, which an extension's files need not have. */
let script: string | undefined;

const launch: Launch = async (extension, options) => {
  const source = await vscode.workspace.fs.readFile(moduleFile(extension, "worker.js"));
  script ??= URL.createObjectURL(new Blob([source.slice()], { type: "text/javascript" }));
  const url = script;
  return new ModuleClient(extension, () => webThread(new Worker(url)), options);
};
