import type * as vscode from "vscode";
import { registerActions } from "./actions";
import { registerExport } from "./export";
import { registerOverflow } from "./overflow";
import { registerPlayMode } from "./playMode";
import { registerBinaryModels } from "./preview/binaryModel";
import { PreviewPanel } from "./preview/panel";
import { Server } from "./server";
import { Starters } from "./starters";
import { registerTyping } from "./typing";

let server: Server | undefined;

export function activate({ extensionUri, subscriptions }: vscode.ExtensionContext): void {
  server = new Server(extensionUri);
  const preview = new PreviewPanel(server, extensionUri);
  const starters = new Starters(server, preview, extensionUri);
  subscriptions.push(
    preview,
    starters,
    registerBinaryModels(server, extensionUri),
    registerActions(server, preview, starters),
    registerExport(server, preview),
    registerOverflow(server),
    registerTyping(server),
    registerPlayMode(),
  );
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
