/** What the entries for Node.js and for a browser share. */

import type * as vscode from "vscode";
import { registerActions } from "./actions";
import { shortenEdits } from "./edits";
import { Exports } from "./export";
import { registerKeys } from "./keys";
import { type MarkdownIt, Pictures } from "./markdown/pictures";
import { showError } from "./messages";
import { registerOverflow } from "./overflow";
import { registerPlayMode } from "./playMode";
import { registerBinaryModels } from "./preview/binaryModel";
import { PreviewPanel } from "./preview/panel";
import type { ViewHost } from "./preview/view";
import { redirectQuickFix } from "./quickFix";
import { locateSchema } from "./schema";
import { type Launch, Server } from "./server";
import { Starters } from "./starters";

/** What VS Code's Markdown preview calls. */
export interface Api {
  extendMarkdownIt(markdown: MarkdownIt): MarkdownIt;
}

let server: Server | undefined;

export function activateWith(
  context: vscode.ExtensionContext,
  launch: Launch,
  home: vscode.Uri,
): Api {
  const { extensionUri: extension, subscriptions } = context;
  server = new Server(context.extension, launch);
  const exports = new Exports(server, home);
  const host: ViewHost = {
    server,
    extension,
    start: (_, starter) => void starters.start(starter, preview.subject()).catch(showError),
    export: (...job) => void exports.saveAs(...job).catch(showError),
  };
  const preview = new PreviewPanel(host);
  const starters = new Starters(server, preview);
  const pictures = new Pictures(server);
  locateSchema(context.extension);
  redirectQuickFix(server);
  shortenEdits(server);
  subscriptions.push(
    preview,
    starters,
    registerBinaryModels(host),
    registerActions(server, preview, starters, exports),
    registerOverflow(server),
    registerKeys(server),
    registerPlayMode(server),
  );
  return { extendMarkdownIt: (markdown) => pictures.extend(markdown) };
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
