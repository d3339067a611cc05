/** In a game, a typed colour replaces its cell. The server makes that edit, so later keys wait for it. */

import { type Extension, Prec } from "@codemirror/state";
import { EditorView, runScopeHandlers } from "@codemirror/view";
import type { Range, TextEdit } from "vscode-languageserver-protocol";
import { gamesOf } from "../files/shelf";
import { FORMATTING, type TextDocument } from "./document";

const EDITING_KEY = /^(.|Arrow.+|Home|End|Enter|Backspace|Delete)$/;

export function overtyping(document: TextDocument): Extension {
  const held: KeyboardEvent[] = [];
  let isWaiting = false;

  function hold(event: KeyboardEvent): boolean {
    // Windows reports AltGr, with which some keyboards type #, as Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!isWaiting || isShortcut || !EDITING_KEY.test(event.key)) return false;
    held.push(event);
    return true;
  }

  async function typed(view: EditorView): Promise<void> {
    isWaiting = true;
    await overtype(document);
    isWaiting = false;
    // A key that types starts the next wait.
    while (!isWaiting && !document.isClosed) {
      const event = held.shift();
      if (!event) break;
      if (event.key.length > 1) runScopeHandlers(view, event, "editor");
      else view.dispatch(view.state.replaceSelection(event.key), { userEvent: "input.type" });
    }
  }

  return [
    Prec.highest(EditorView.domEventHandlers({ keydown: hold })),
    EditorView.updateListener.of(({ transactions, view }) => {
      const isTyping = transactions.some((it) => it.isUserEvent("input.type"));
      if (isTyping && gamesOf(document.file)) void typed(view);
    }),
  ];
}

/** Applies the server's edit for the key before the cursor, and moves on to the next cell. */
async function overtype(document: TextDocument): Promise<void> {
  const { cursor, state } = document;
  const { head } = state.selection.main;
  const key = state.sliceDoc(head - 1, head);
  const provider = document.server.capabilities.documentOnTypeFormattingProvider;
  const triggers = [provider?.firstTriggerCharacter, ...(provider?.moreTriggerCharacter ?? [])];
  if (!triggers.includes(key)) return;

  const params = { position: cursor, ch: key, options: FORMATTING };
  const edits = await document.ask<TextEdit[]>("textDocument/onTypeFormatting", params);
  if (!edits?.length) return;
  document.apply(edits, { userEvent: "delete" });

  const { line, character } = cursor;
  const typedAt = { line, character: character - 1 };
  const range = { start: typedAt, end: { line, character: state.doc.lineAt(head).length } };
  const found = await document.ask<{ cells: { range: Range }[] }>("puzzleLsp/cells", { range });
  const next = found?.cells.find((cell) => cell.range.start.character > typedAt.character);
  // A click may have taken the cursor elsewhere meanwhile.
  if (found && document.cursor.line === line) document.moveCursor(next?.range.start ?? typedAt);
}
