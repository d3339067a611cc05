import { isolateHistory } from "@codemirror/commands";
import {
  type ChangeSet,
  EditorState,
  type Extension,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type {
  Position,
  TextDocumentContentChangeEvent,
  TextEdit,
} from "vscode-languageserver-protocol";
import { type PuzzleFile, uriOf } from "../files/file";
import type { Server } from "../server/server";
import { offsetOf, positionAt, rangeAt, spanOf } from "./positions";

export const FORMATTING = { tabSize: 2, insertSpaces: true };

export interface Editing {
  extensionsOf(document: TextDocument): Extension;
  updated(document: TextDocument, transaction: Transaction): void;
}

/** A text that the server has open, and hears each change of. */
export class TextDocument {
  uri = "";
  version = 0;
  isClosed = false;
  state: EditorState;
  private editor: EditorView | undefined;

  /** Without `editing`, it is a copy for the server to work on out of sight. */
  constructor(
    readonly server: Server,
    readonly file: PuzzleFile,
    private readonly editing?: Editing,
  ) {
    this.state = EditorState.create({ doc: file.content, extensions: editing?.extensionsOf(this) });
    this.open();
  }

  get languageId(): string {
    return this.file.language;
  }

  /** It is made when first wanted, since it is slow to start and a player has no need of it. */
  get view(): EditorView {
    this.editor ??= new EditorView({ state: this.state, dispatch: this.dispatch });
    return this.editor;
  }

  /** It is bound, since CodeMirror calls it by itself. */
  readonly dispatch = (transaction: Transaction): void => {
    this.announce(transaction.changes);
    this.state = transaction.state;
    this.editor?.update([transaction]);
    this.editing?.updated(this, transaction);
  };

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
    const result = await this.server.connection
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
    const { doc } = this.state;
    const changes = edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText }));
    this.update({ changes, ...manner });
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

  /** Tells the server the file's name, if that has changed. */
  followName(): void {
    if (this.uri === uriOf(this.file)) return;
    this.notify("didClose", { textDocument: { uri: this.uri } });
    this.open();
  }

  close(): void {
    this.isClosed = true;
    this.editor?.destroy();
    this.notify("didClose", { textDocument: { uri: this.uri } });
  }

  private open(): void {
    this.uri = uriOf(this.file);
    const { uri, languageId, file } = this;
    const textDocument = { uri, languageId, version: ++this.version, text: file.content };
    this.notify("didOpen", { textDocument });
  }

  private announce(changes: ChangeSet): void {
    if (changes.empty) return;
    const contentChanges: TextDocumentContentChangeEvent[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) => {
      contentChanges.push({ range: rangeAt(this.state.doc, { from, to }), text: `${inserted}` });
    });
    // From the end, so that no change moves the next.
    contentChanges.reverse();
    const textDocument = { uri: this.uri, version: ++this.version };
    this.notify("didChange", { textDocument, contentChanges });
  }

  private notify(name: string, params: object): void {
    void this.server.connection.sendNotification(`textDocument/${name}`, params);
  }
}
