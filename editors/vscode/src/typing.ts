/** In a game's text, a colour that is typed replaces the cell at the cursor, and moves on. */

import { Queue } from "puzzle-lsp-views/hosting/queue";
import * as vscode from "vscode";
import { activePuzzleEditor, gameLines } from "./languages";
import { cellRequest, cellsRequest, previewRequest, toPosition } from "./protocol";
import type { Server } from "./server";

const SYMBOLS: Record<string, string> = { o: "O", b: "O", "#": "#", r: "#", x: "#", ".": "." };

/** Only one extension can handle typing, and these cannot work without it. */
const MODAL_EDITORS = ["vscodevim.vim", "asvetliakov.vscode-neovim"];

export function registerTyping(server: Server): vscode.Disposable {
  const queue = new Queue();
  let handler: vscode.Disposable | undefined;

  const type = (args: { text: string }) =>
    queue.add(async () => {
      const editor = activePuzzleEditor();
      const value = SYMBOLS[args.text.toLowerCase()];
      const isDone =
        editor && value && (await replaceCell(server, editor, value).catch(() => false));
      if (!isDone) await vscode.commands.executeCommand("default:type", args);
    });

  /** Typing goes through us only while a game is in the active editor. */
  const update = () => {
    const document = activePuzzleEditor()?.document;
    const isWanted =
      document !== undefined &&
      vscode.workspace.getConfiguration().get("puzzleLsp.overtype") &&
      !MODAL_EDITORS.some((id) => vscode.extensions.getExtension(id)) &&
      gameLines(document).length > 0;
    if (!isWanted) {
      handler?.dispose();
      handler = undefined;
      return;
    }
    try {
      handler ??= vscode.commands.registerCommand("type", type);
    } catch {
      // Another extension handles typing.
    }
  };
  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(update),
    vscode.workspace.onDidChangeConfiguration(update),
    { dispose: () => handler?.dispose() },
  );
}

/** Answers whether the cursor was at a cell of a game. */
async function replaceCell(
  server: Server,
  editor: vscode.TextEditor,
  value: string,
): Promise<boolean> {
  const { document, selection, selections } = editor;
  const before = document.lineAt(selection.active).text.slice(0, selection.active.character);
  if (selections.length > 1 || !selection.isEmpty || before.includes("//")) return false;
  const uri = document.uri.toString();
  const textDocument = { uri };
  const position = toPosition(selection.active);
  const [preview, found] = await Promise.all([
    server.request(previewRequest, { textDocument, position, scene: true }),
    server.request(cellsRequest, { textDocument, range: { start: position, end: position } }),
  ]);
  const target = found?.cells[0];
  // Where a cell is missing, typing is how it comes back.
  const hasGap =
    preview?.scene?.kind === "grid" && preview.scene.cells.some((it) => it.value === null);
  if (!preview?.game || hasGap || !found || target?.range.start.line !== position.line)
    return false;

  const { index, version } = found;
  const cells = [{ cell: target.cell, value }];
  const { ok, message } = await server.execute("puzzleLsp.set", { uri, version, index, cells });
  if (!ok && message) vscode.window.setStatusBarMessage(message, 4000);

  const [row = 1, column = 1] = target.cell;
  const next = await server.request(cellRequest, { textDocument, index, cell: [row, column + 1] });
  const { line, character } = next?.start ?? target.range.start;
  const cursor = editor.selection.active;
  const hasStayed =
    cursor.line === position.line && Math.abs(cursor.character - position.character) <= 1;
  if (hasStayed) {
    const selection = new vscode.Range(line, character, line, character);
    await vscode.window.showTextDocument(document, { viewColumn: editor.viewColumn, selection });
  }
  return true;
}
