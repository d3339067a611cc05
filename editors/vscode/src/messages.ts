import { reasonOf } from "puzzle-lsp-views/hosting/reason";
import * as vscode from "vscode";
import { MessageType, type ShowMessageParams } from "vscode-languageclient";

const ONE_LINE = 50;

/** Shows a message whole: VS Code folds a notification to one line unless it has a button. */
export async function showMessage({ type, message }: ShowMessageParams): Promise<void> {
  const buttons = message.length > ONE_LINE ? ["Close"] : [];
  await notifier(type)(asPlainText(message), ...buttons);
}

function notifier(type: MessageType): (message: string, ...buttons: string[]) => Thenable<unknown> {
  if (type === MessageType.Error) return vscode.window.showErrorMessage;
  if (type === MessageType.Warning) return vscode.window.showWarningMessage;
  return vscode.window.showInformationMessage;
}

export function showError(error: unknown): Promise<void> {
  return showMessage({ type: MessageType.Error, message: reasonOf(error) });
}

/**
 * A notification shows the backticks around a quotation as they are. It does make a link of
 * `[text](target)`, and a message may quote the user's text.
 */
export function asPlainText(message: string): string {
  return message.replace(/`([^`]+)`/g, "“$1”").replaceAll("](", "]\u200b(");
}
