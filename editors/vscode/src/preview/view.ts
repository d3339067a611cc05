import type { FromView } from "puzzle-lsp-views/hosting/channel";
import { type Subject as PlainSubject, Presenter } from "puzzle-lsp-views/hosting/presenter";
import type { PuzzleServer } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { documentOf, isSameUri } from "../documents";
import { cellRequest, describeRequest, previewRequest, toPosition } from "../protocol";
import type { Server } from "../server";
import { loadPage } from "./page";
import { workspaceOf } from "./workspace";

/** A puzzle in a file: the one at the cursor, or where there is no cursor, the one at `index`. */
export interface Subject {
  uri: vscode.Uri;
  cursor?: vscode.Position;
  index?: number;
}

/** A webview with a presenter, which hears of whatever may change its preview. */
export class PreviewView {
  private readonly presenter: Presenter;

  constructor(server: Server, panel: vscode.WebviewPanel, extension: vscode.Uri, subject: Subject) {
    this.presenter = new Presenter(
      callsOf(server),
      workspaceOf(panel),
      (message) => void panel.webview.postMessage(message),
      plain(subject),
    );
    const shows = (uri: vscode.Uri) => isSameUri(uri, this.subject.uri);
    const subscriptions = vscode.Disposable.from(
      this.presenter,
      panel.webview.onDidReceiveMessage((message: FromView) => this.presenter.receive(message)),
      server.onDidRestart(() => this.refresh()),
      // A binary model has no document, and would be read again at each edit of any text.
      server.onDidChange(() => documentOf(this.subject.uri) && this.refresh()),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => shows(document.uri) && this.refresh(),
      ),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some(shows) && this.refresh()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("puzzleLsp")) this.refresh();
      }),
    );
    panel.onDidDispose(() => subscriptions.dispose());
    loadPage(panel.webview, extension);
  }

  get subject(): Subject {
    const { source, cursor, index } = this.presenter.subject;
    const uri = vscode.Uri.parse(source);
    return { uri, cursor: cursor && new vscode.Position(cursor.line, cursor.character), index };
  }

  get showsScene(): boolean {
    return this.presenter.selection.index === 0;
  }

  show(subject: Subject): void {
    this.presenter.show(plain(subject));
  }

  refresh(): void {
    this.presenter.refresh();
  }

  perform(action: string, step?: number): Promise<void> {
    return this.presenter.perform(action, step);
  }
}

function plain({ uri, cursor, index }: Subject): PlainSubject {
  return { source: uri.toString(), cursor: cursor && toPosition(cursor), index };
}

function callsOf(server: Server): PuzzleServer {
  return {
    preview: (params) => server.request(previewRequest, params),
    cell: (params) => server.request(cellRequest, params),
    describe: (params) => server.request(describeRequest, params),
    set: (argument) => server.execute("puzzleLsp.set", argument),
    run: (argument) => server.execute("puzzleLsp.run", argument),
    language: (name) => server.language(name),
  };
}
