import { howToLoad } from "puzzle-lsp-views/hosting/catalog";
import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient";
import { nameOf } from "./documents";
import { asPlainText, showMessage } from "./messages";
import type { Answer, Exporter } from "./protocol";

/** Says how an export ended. If there is a file, says how to load it and offers to reveal it. */
export async function reportExport(
  { ok, message }: Answer,
  exporter: Exporter,
  file: vscode.Uri,
): Promise<void> {
  if (!ok) return showMessage({ type: MessageType.Warning, message: message ?? "" });
  const text = asPlainText(`${message} ${howToLoad(exporter, nameOf(file))}`);
  if (await vscode.window.showInformationMessage(text, "Reveal")) {
    await vscode.commands.executeCommand(
      isOnThisMachine(file) ? "revealFileInOS" : "revealInExplorer",
      file,
    );
  }
}

/** Only then can the system's file manager show it, from which it can be dragged to a game. */
function isOnThisMachine(file: vscode.Uri): boolean {
  const { uiKind, remoteName } = vscode.env;
  return file.scheme === "file" && uiKind === vscode.UIKind.Desktop && !remoteName;
}
