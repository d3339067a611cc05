/**
 * Keeps keys in order while the server overtypes a game's cells.
 *
 * VS Code's own formatting on type is dropped when the next key comes first, and an arrow may move
 * over a cell that is about to be replaced. So in a game, each key waits for the one before it.
 */

import { Queue } from "puzzle-lsp-views/hosting/queue";
import * as vscode from "vscode";
import { DocumentOnTypeFormattingRequest } from "vscode-languageclient";
import { replace } from "./edits";
import { hasGame, isPuzzleFile } from "./languages";
import { cellsRequest, toPosition } from "./protocol";
import type { Server } from "./server";

/** The manifest binds the keys that move the cursor to this command, while the context is set. */
const MOVE = "puzzleLsp.moveInOrder";
const CONTEXT = "puzzleLsp.queuesKeys";

/** Only one extension can handle typing, and these cannot work without it. */
const MODAL_EDITORS = ["vscodevim.vim", "asvetliakov.vscode-neovim"];

export function registerKeys(server: Server): vscode.Disposable {
  const { commands, extensions, window, workspace } = vscode;
  const queue = new Queue();
  const isOn = () => workspace.getConfiguration().get("puzzleLsp.overtype", true);
  let handler: vscode.Disposable | undefined;

  const type = (key: { text: string }) =>
    queue.add(async () => {
      await commands.executeCommand("default:type", key);
      const editor = window.activeTextEditor;
      if (editor && isPuzzleFile(editor.document)) await overtype(server, editor, key.text);
    });

  const update = () => {
    const document = window.activeTextEditor?.document;
    const isGame = document !== undefined && isPuzzleFile(document) && hasGame(document);
    const isWanted = isGame && isOn() && !MODAL_EDITORS.some((id) => extensions.getExtension(id));
    if (isWanted === Boolean(handler)) return;
    handler?.dispose();
    try {
      handler = isWanted ? commands.registerCommand("type", type) : undefined;
      void commands.executeCommand("setContext", CONTEXT, isWanted);
    } catch {
      // Another extension handles typing.
    }
  };
  update();

  server.middleware.provideOnTypeFormattingEdits = (
    document,
    position,
    key,
    options,
    token,
    next,
  ) => (isOn() && !handler ? next(document, position, key, options, token) : []);

  return vscode.Disposable.from(
    commands.registerCommand(MOVE, (move) => queue.add(() => commands.executeCommand(move))),
    window.onDidChangeActiveTextEditor(update),
    workspace.onDidChangeTextDocument(update),
    workspace.onDidChangeConfiguration(update),
    { dispose: () => handler?.dispose() },
  );
}

/** Applies the server's edit for a key that was just typed, and moves on to the next cell. */
async function overtype(server: Server, editor: vscode.TextEditor, key: string): Promise<void> {
  const client = await server.client();
  const { document, selection, selections } = editor;
  const provider = client?.initializeResult?.capabilities.documentOnTypeFormattingProvider;
  const triggers = [provider?.firstTriggerCharacter, ...(provider?.moreTriggerCharacter ?? [])];
  if (!client || !triggers.includes(key) || selections.length > 1) return;

  const { version } = document;
  const textDocument = { uri: document.uri.toString() };
  const position = toPosition(selection.active);
  const edits = await client.sendRequest(DocumentOnTypeFormattingRequest.type, {
    textDocument,
    position,
    ch: key,
    options: { tabSize: 4, insertSpaces: true },
  });
  if (!edits?.length || document.version !== version) return;
  await editor.edit((builder) => replace(builder, edits), {
    undoStopBefore: false,
    undoStopAfter: true,
  });

  const { line, character } = position;
  const typedAt = { line, character: character - key.length };
  const range = { start: typedAt, end: toPosition(document.lineAt(line).range.end) };
  const found = await server.request(cellsRequest, { textDocument, range });
  const next = found?.cells.find((cell) => cell.range.start.character > typedAt.character);
  const cursor = client.protocol2CodeConverter.asPosition(next?.range.start ?? typedAt);
  // A click may have taken the cursor elsewhere meanwhile.
  if (editor.selection.active.line === line)
    editor.selection = new vscode.Selection(cursor, cursor);
}
