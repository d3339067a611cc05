import type { FromView, ToView } from "puzzle-lsp-views/hosting/channel";
import { Presenter, type Subject } from "puzzle-lsp-views/hosting/presenter";
import type { PuzzleServer } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { documentOf } from "../documents";
import { cellRequest, describeRequest, previewRequest } from "../protocol";
import type { Server } from "../server";
import { loadPage } from "./page";
import { type Dialogs, workspaceOf } from "./workspace";

/** What a view needs of the rest of the extension. */
export interface ViewHost extends Dialogs {
  server: Server;
  extension: vscode.Uri;
}

/** Gives a webview a presenter, which hears of whatever may change its preview. */
export function present(host: ViewHost, panel: vscode.WebviewPanel, subject: Subject): Presenter {
  const { server } = host;
  let strokesUnderWay = 0;
  /** The last picture that was sent, as JSON. */
  let sent = "";

  const calls: PuzzleServer = {
    preview: (params) => server.request(previewRequest, params),
    cell: (params) => server.request(cellRequest, params),
    describe: (params) => server.request(describeRequest, params),
    set: (argument) => {
      strokesUnderWay += 1;
      return server.execute("puzzleLsp.set", argument).finally(() => strokesUnderWay--);
    },
    run: (argument) => server.execute("puzzleLsp.run", argument),
    language: (name) => server.language(name),
  };

  /** One edit brings several events, and most of them leave the picture as it is. */
  function isNews(message: ToView): boolean {
    if (message.kind === "reply" || message.kind === "perform") return true;
    const last = sent;
    sent = JSON.stringify(message);
    return sent !== last;
  }

  const send = (message: ToView) => isNews(message) && void panel.webview.postMessage(message);
  const presenter = new Presenter(calls, workspaceOf(panel, host), send, subject);
  // A stroke ends by fetching a preview, which would have to wait for one that it had set off.
  const refresh = () => strokesUnderWay === 0 && presenter.refresh();
  const shows = (uri: vscode.Uri) => `${uri}` === presenter.subject.source;
  const subscriptions = vscode.Disposable.from(
    presenter,
    panel.webview.onDidReceiveMessage((message: FromView) => {
      if (message.kind === "ready") sent = "";
      void presenter.receive(message);
    }),
    server.onDidRestart(refresh),
    // A binary model has no document, and would be read again at each edit of any text.
    server.onDidChange(() => documentOf(presenter.subject.source) && refresh()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => shows(document.uri) && refresh()),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some(shows) && refresh()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("puzzleLsp")) refresh();
    }),
  );
  panel.onDidDispose(() => subscriptions.dispose());
  loadPage(panel.webview, host.extension);
  return presenter;
}
