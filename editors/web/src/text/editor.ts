/** A text's editor: CodeMirror, with what the server adds. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  rectangularSelection,
} from "@codemirror/view";
import type { Command, TextEdit } from "vscode-languageserver-protocol";
import { decorations } from "./decorations";
import { FORMATTING, type TextDocument } from "./document";
import { hover } from "./hover";
import { overtyping } from "./overtype";

export function editorOf(
  document: TextDocument,
  run: (command: Command) => void,
  offerFixes: () => void,
): Extension {
  const fixKey = {
    key: "Mod-.",
    run: () => {
      offerFixes();
      return true;
    },
  };
  return [
    lineNumbers(),
    history(),
    drawSelection(),
    rectangularSelection(),
    EditorState.allowMultipleSelections.of(true),
    EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
    EditorView.contentAttributes.of(() => ({ "aria-label": document.file.name })),
    keymap.of([fixKey, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    EditorView.domEventHandlers({
      keydown: (event) => {
        if (isFormatKey(event)) void format(document);
        return isFormatKey(event);
      },
    }),
    decorations(document, run),
    hover(document),
    overtyping(document),
  ];
}

/** Shift+Alt+F. On a Mac that types another letter, so only the key's place tells. */
function isFormatKey({ key, code, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const isF = /^[a-z]$/i.test(key) ? key.toLowerCase() === "f" : code === "KeyF";
  return isF && shiftKey && altKey && !ctrlKey && !metaKey;
}

async function format(document: TextDocument): Promise<void> {
  const edits = await document.ask<TextEdit[]>("textDocument/formatting", { options: FORMATTING });
  if (edits) document.apply(edits);
}
