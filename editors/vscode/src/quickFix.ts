/** Takes Quick Fix to the nearest problem, where there is nothing to do at the cursor. */

import * as vscode from "vscode";
import { isPuzzleFile } from "./languages";
import type { Server } from "./server";

export function redirectQuickFix(server: Server): void {
  server.middleware.provideCodeActions = async (document, range, context, token, next) => {
    const actions = await next(document, range, context, token);
    // Between the fences of a Markdown file, Quick Fix is not ours.
    const editor = isPuzzleFile(document) ? vscode.window.activeTextEditor : undefined;
    const isAsked = context.triggerKind === vscode.CodeActionTriggerKind.Invoke && !context.only;
    const isAtCursor = editor?.document === document && editor.selection.isEqual(range);
    if (actions?.length || !isAsked || !isAtCursor || token.isCancellationRequested) return actions;

    const problem = nearestProblem(document, range.start);
    if (!problem || problem.intersection(range)) return actions;
    editor.selection = new vscode.Selection(problem.start, problem.start);
    editor.revealRange(problem, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    await vscode.commands.executeCommand("editor.action.quickFix");
    return actions;
  };
}

function nearestProblem(
  document: vscode.TextDocument,
  cursor: vscode.Position,
): vscode.Range | undefined {
  const distance = ({ start }: vscode.Range) =>
    Math.abs(document.offsetAt(start) - document.offsetAt(cursor));
  return vscode.languages
    .getDiagnostics(document.uri)
    .map(({ range }) => range)
    .sort((a, b) => distance(a) - distance(b))[0];
}
