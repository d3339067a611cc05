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

/** A notification makes a link of `[text](target)`, and a message may quote the user's text. */
export function asPlainText(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
