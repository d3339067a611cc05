import type { FromView } from "puzzle-lsp-views/hosting/channel";
import { Presenter, type Subject } from "puzzle-lsp-views/hosting/presenter";
import type { PuzzleServer } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { documentOf, isSameUri, type Place } from "../documents";
import { cellRequest, describeRequest, previewRequest, toPosition } from "../protocol";
import type { Server } from "../server";
import { loadPage } from "./page";
import { type Dialogs, workspaceOf } from "./workspace";

/** What a view needs of the rest of the extension. */
export interface ViewHost extends Dialogs {
  server: Server;
  extension: vscode.Uri;
}

/** A webview with a presenter, which hears of whatever may change its preview. */
export class PreviewView {
  readonly presenter: Presenter;

  constructor(host: ViewHost, panel: vscode.WebviewPanel, place: Place) {
    const { server } = host;
    const presenter = new Presenter(
      callsOf(server),
      workspaceOf(panel, host),
      (message) => void panel.webview.postMessage(message),
      subjectOf(place),
    );
    this.presenter = presenter;
    const refresh = () => presenter.refresh();
    const shows = (uri: vscode.Uri) => isSameUri(uri, this.place.uri);
    const subscriptions = vscode.Disposable.from(
      presenter,
      panel.webview.onDidReceiveMessage((message: FromView) => presenter.receive(message)),
      server.onDidRestart(refresh),
      // A binary model has no document, and would be read again at each edit of any text.
      server.onDidChange(() => documentOf(this.place.uri) && refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => shows(document.uri) && refresh()),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some(shows) && refresh()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("puzzleLsp")) refresh();
      }),
    );
    panel.onDidDispose(() => subscriptions.dispose());
    loadPage(panel.webview, host.extension);
  }

  get place(): Place {
    const { source, cursor, index } = this.presenter.subject;
    const uri = vscode.Uri.parse(source);
    return { uri, cursor: cursor && new vscode.Position(cursor.line, cursor.character), index };
  }

  show(place: Place): void {
    this.presenter.show(subjectOf(place));
  }
}

function subjectOf({ uri, cursor, index }: Place): Subject {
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
