/** What the entries for Node.js and for a browser share. */

import type * as vscode from "vscode";
import { registerActions } from "./actions";
import { registerExport } from "./export";
import { registerOverflow } from "./overflow";
import { registerPlayMode } from "./playMode";
import { registerBinaryModels } from "./preview/binaryModel";
import { PreviewPanel } from "./preview/panel";
import { type Launch, Server } from "./server";
import { Starters } from "./starters";
import { registerTyping } from "./typing";

export interface Platform {
  launch: Launch;
  home: vscode.Uri;
}

let server: Server | undefined;

export function activateWith(context: vscode.ExtensionContext, { launch, home }: Platform): void {
  const { extensionUri, subscriptions } = context;
  server = new Server(extensionUri, launch);
  const preview = new PreviewPanel(server, extensionUri);
  const starters = new Starters(server, preview, extensionUri);
  subscriptions.push(
    preview,
    starters,
    registerBinaryModels(server, extensionUri),
    registerActions(server, preview, starters),
    registerExport(server, preview, home),
    registerOverflow(server),
    registerTyping(server),
    registerPlayMode(),
  );
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
