import { NEW_GAME } from "puzzle-lsp-views/hosting/catalog";
import type { FromView, ToView } from "puzzle-lsp-views/hosting/channel";
import { Presenter, type Subject } from "puzzle-lsp-views/hosting/presenter";
import type { PuzzleServer } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { documentOf, isSameUri, type Place } from "../documents";
import { MARKDOWN } from "../markdown/fences";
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
  private strokesUnderWay = 0;
  /** The last picture that was sent, as JSON. */
  private sent = "";

  constructor(host: ViewHost, panel: vscode.WebviewPanel, place: Place) {
    const { server } = host;
    const presenter = new Presenter(
      this.callsOf(server),
      workspaceOf(panel, host),
      (message) => this.isNews(message) && void panel.webview.postMessage(message),
      subjectOf(place),
    );
    this.presenter = presenter;
    // A stroke ends by fetching a preview, which would have to wait for one that it had set off.
    const refresh = () => this.strokesUnderWay === 0 && presenter.refresh();
    const shows = (uri: vscode.Uri) => isSameUri(uri, this.place.uri);
    const subscriptions = vscode.Disposable.from(
      presenter,
      panel.webview.onDidReceiveMessage((message: FromView) => {
        if (message.kind === "ready") this.sent = "";
        void presenter.receive(message);
      }),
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

  /** One edit brings several events, and most of them leave the picture as it is. */
  private isNews(message: ToView): boolean {
    if (message.kind === "reply" || message.kind === "perform") return true;
    const last = this.sent;
    this.sent = JSON.stringify(message);
    return this.sent !== last;
  }

  private callsOf(server: Server): PuzzleServer {
    return {
      preview: (params) => server.request(previewRequest, params),
      cell: (params) => server.request(cellRequest, params),
      describe: (params) => server.request(describeRequest, params),
      set: (argument) => {
        this.strokesUnderWay += 1;
        return server.execute("puzzleLsp.set", argument).finally(() => this.strokesUnderWay--);
      },
      run: (argument) => {
        // Another game goes at the end of a pack, but in Markdown it stays in its fence.
        const isFenced = documentOf(this.place.uri)?.languageId === MARKDOWN;
        const { index } =
          isFenced && argument.action === NEW_GAME ? this.presenter.selection : argument;
        return server.execute("puzzleLsp.run", { ...argument, index });
      },
      language: (name) => server.language(name),
    };
  }
}

function subjectOf({ uri, cursor, index }: Place): Subject {
  return { source: uri.toString(), cursor: cursor && toPosition(cursor), index };
}
