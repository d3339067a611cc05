import { isolateHistory } from "@codemirror/commands";
import {
  EditorState,
  type Extension,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Position, TextEdit } from "vscode-languageserver-protocol";
import type { Connection } from "../connection";
import { type PuzzleFile, uriOf } from "../files";
import { offsetOf, positionAt, rangeAt, spanOf } from "./positions";

/** A text that the server has open, with its editor. */
export class TextDocument {
  readonly uri: string;
  readonly view: EditorView;
  version = 1;
  isClosed = false;

  constructor(
    readonly file: PuzzleFile,
    private readonly connection: Connection,
    extensionsOf: (document: TextDocument) => Extension,
  ) {
    this.uri = uriOf(file);
    const { uri, version } = this;
    const textDocument = { uri, version, languageId: file.language, text: file.content };
    connection.notify("textDocument/didOpen", { textDocument });
    this.view = new EditorView({
      state: EditorState.create({ doc: file.content, extensions: extensionsOf(this) }),
      dispatchTransactions: (transactions, view) => {
        for (const transaction of transactions) this.announce(transaction);
        view.update(transactions);
      },
    });
  }

  get state(): EditorState {
    return this.view.state;
  }

  get cursor(): Position {
    return positionAt(this.state.doc, this.state.selection.main.head);
  }

  /** Asks the server about this version. The answer is undefined if the text has changed since. */
  async ask<Result>(method: string, params: object = {}): Promise<Result | undefined> {
    const { uri, version } = this;
    const asked = { textDocument: { uri }, ...params };
    const result = await this.connection.request<Result | null>(method, asked).catch(() => null);
    return (version === this.version && !this.isClosed && result) || undefined;
  }

  moveCursor(position: Position): void {
    const anchor = offsetOf(this.state.doc, position);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
  }

  /** Makes the edits as one undo step, unless `manner` says otherwise. */
  apply(
    edits: TextEdit[],
    manner: TransactionSpec = { annotations: isolateHistory.of("full") },
  ): void {
    const changes = edits.map(({ range, newText }) => ({
      ...spanOf(this.state.doc, range),
      insert: newText,
    }));
    this.view.dispatch({ changes, ...manner });
  }

  close(): void {
    this.isClosed = true;
    this.view.destroy();
    this.connection.notify("textDocument/didClose", { textDocument: { uri: this.uri } });
  }

  private announce({ docChanged, changes, startState }: Transaction): void {
    if (!docChanged) return;
    const contentChanges: object[] = [];
    // From the end, so that no change moves the next.
    changes.iterChanges((from, to, _from, _to, inserted) => {
      contentChanges.push({
        range: rangeAt(startState.doc, { from, to }),
        text: inserted.toString(),
      });
    });
    contentChanges.reverse();
    const textDocument = { uri: this.uri, version: ++this.version };
    this.connection.notify("textDocument/didChange", { textDocument, contentChanges });
  }
}
