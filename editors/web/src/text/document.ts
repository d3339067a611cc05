import { isolateHistory } from "@codemirror/commands";
import {
  EditorState,
  type Extension,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { MessageConnection } from "vscode-jsonrpc";
import type { Position, TextEdit } from "vscode-languageserver-protocol";
import type { PuzzleFile } from "../files/file";
import { OpenText } from "./open";
import { changesOf, offsetOf, positionAt } from "./positions";

export interface Editing {
  extensionsOf(document: TextDocument): Extension;
  updated(document: TextDocument, transaction: Transaction): void;
}

/** A text that the server has open, with its history and its editor. */
export class TextDocument extends OpenText {
  state: EditorState;
  private editor: EditorView | undefined;

  constructor(
    file: PuzzleFile,
    connection: MessageConnection,
    private readonly editing: Editing,
  ) {
    super(file, connection);
    this.state = EditorState.create({ doc: file.content, extensions: editing.extensionsOf(this) });
  }

  /** It is made when first wanted, since it is slow to start and a player has no need of it. */
  get view(): EditorView {
    this.editor ??= new EditorView({ state: this.state, dispatch: (it) => this.dispatch(it) });
    return this.editor;
  }

  dispatch(transaction: Transaction): void {
    this.announce(this.state.doc, transaction.changes);
    this.state = transaction.state;
    this.editor?.update([transaction]);
    this.editing.updated(this, transaction);
  }

  update(spec: TransactionSpec): void {
    this.dispatch(this.state.update(spec));
  }

  get cursor(): Position {
    return positionAt(this.state.doc, this.state.selection.main.head);
  }

  /** Asks the server about this version. The answer is undefined if the text has changed since. */
  async ask<Result>(method: string, params: object = {}): Promise<Result | undefined> {
    const { uri, version } = this;
    const asked = { textDocument: { uri }, ...params };
    const result = await this.connection
      .sendRequest<Result | null>(method, asked)
      .catch(() => null);
    return (version === this.version && !this.isClosed && result) || undefined;
  }

  moveCursor(position: Position): void {
    const anchor = offsetOf(this.state.doc, position);
    this.update({ selection: { anchor }, scrollIntoView: true });
  }

  /** Makes the edits as one undo step, unless `manner` says otherwise. */
  apply(
    edits: TextEdit[],
    manner: TransactionSpec = { annotations: isolateHistory.of("full") },
  ): void {
    this.update({ changes: changesOf(this.state.doc, edits), ...manner });
  }

  /** Changes only what differs, so that the cursor keeps its place. */
  replace(text: string): void {
    const old = this.state.doc.toString();
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    const { cursor } = this;
    const { head } = this.state.selection.main;
    const isInside = head >= from && head < changes.to;
    const anchor = offsetOf(this.state.toText(text), cursor);
    const selection = isInside ? { anchor } : undefined;
    this.update({ changes, selection, annotations: isolateHistory.of("full") });
  }

  override close(): void {
    this.editor?.destroy();
    super.close();
  }
}
