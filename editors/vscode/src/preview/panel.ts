import * as vscode from "vscode";
import {
  documentOf,
  exists,
  isFile,
  isInTab,
  isSameUri,
  nameOf,
  type Place,
  placeOf,
  visibleEditorOf,
  watchFile,
} from "../documents";
import { activePuzzleEditor, isPuzzle } from "../languages";
import type { Server } from "../server";
import { PreviewView, type Subject } from "./view";

const VIEW_TYPE = "puzzleLsp.preview";
/** The language in the preview while it has the focus, for the manifest's `when` clauses. */
const CONTEXT = "puzzleLsp.previewLanguage";
/** A tab that is moved or replaced closes before the next opens, and so does a file that is saved. */
const GRACE_MS = 300;

/** The preview to the side, which follows the cursor from puzzle to puzzle and file to file. */
export class PreviewPanel implements vscode.Disposable {
  private open: { panel: vscode.WebviewPanel; view: PreviewView } | undefined;
  private watcher: vscode.Disposable | undefined;
  private context: string | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.commands.registerCommand("puzzleLsp.openPreview", (uri?: unknown) => {
        // The title bar's button names its file, whose editor need not be the active one.
        const editor = uri instanceof vscode.Uri ? visibleEditorOf(uri) : activePuzzleEditor();
        if (editor) this.reveal(placeOf(editor));
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.tabGroups.onDidChangeTabs(() => this.leaveIfGone(isInTab)),
      vscode.workspace.onDidCloseTextDocument(() => {
        // A change of language closes the document and opens it anew.
        void this.leaveIfGone((uri) => {
          const document = documentOf(uri);
          return document !== undefined && isPuzzle(document);
        });
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state: { source?: string } | undefined) =>
          this.restore(panel, state?.source),
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.watcher?.dispose();
  }

  get hasFocus(): boolean {
    return this.open?.panel.active ?? false;
  }

  /** Where commands work: in the preview's puzzle if it has the focus, or else at the cursor. */
  place(): Place | undefined {
    const { uri, cursor } = this.open?.view.subject ?? {};
    if (this.hasFocus && uri && cursor) return { uri, cursor };
    const editor = activePuzzleEditor();
    return editor && placeOf(editor);
  }

  reveal(subject: Subject, { takeFocus = false } = {}): PreviewView {
    if (this.open) {
      if (takeFocus || !this.open.panel.visible) this.open.panel.reveal(undefined, !takeFocus);
      this.show(subject);
      return this.open.view;
    }
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: !takeFocus };
    // Strokes under way, the camera and the brush would be lost whenever another tab came in front.
    const options = { retainContextWhenHidden: true };
    return this.adopt(
      vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", beside, options),
      subject,
    );
  }

  private async restore(panel: vscode.WebviewPanel, source: string | undefined): Promise<void> {
    const editor = vscode.window.visibleTextEditors.find(({ document }) => isPuzzle(document));
    const uri = source ? vscode.Uri.parse(source) : editor?.document.uri;
    if (this.open || !uri || !isInTab(uri)) {
      panel.dispose();
      return;
    }
    await vscode.workspace.openTextDocument(uri);
    const own = visibleEditorOf(uri);
    this.adopt(panel, own ? placeOf(own) : { uri, cursor: new vscode.Position(0, 0) });
  }

  private adopt(panel: vscode.WebviewPanel, subject: Subject): PreviewView {
    const view = new PreviewView(this.server, panel, this.extension, subject);
    this.open = { panel, view };
    panel.onDidChangeViewState(() => this.setContext());
    panel.onDidDispose(() => {
      this.open = undefined;
      this.watcher?.dispose();
      this.setContext();
    });
    this.attach(panel, subject.uri);
    return view;
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && isPuzzle(editor.document)) this.show(placeOf(editor));
  }

  private show(subject: Subject): void {
    if (!this.open) return;
    const { panel, view } = this.open;
    const isNew = !isSameUri(subject.uri, view.subject.uri);
    view.show(subject);
    if (isNew) this.attach(panel, subject.uri);
  }

  private attach(panel: vscode.WebviewPanel, uri: vscode.Uri): void {
    panel.title = `Preview ${nameOf(uri)}`;
    panel.iconPath = vscode.Uri.joinPath(
      this.extension,
      `media/${documentOf(uri)?.languageId}.svg`,
    );
    this.watcher?.dispose();
    // Unsaved text outlives its file, and so does its picture.
    const isKept = () => documentOf(uri)?.isDirty || exists(uri);
    if (isFile(uri)) this.watcher = watchFile(uri, () => void this.leaveIfGone(isKept));
    this.setContext();
  }

  private setContext(): void {
    const language =
      this.open && this.hasFocus ? documentOf(this.open.view.subject.uri)?.languageId : undefined;
    if (language !== this.context)
      void vscode.commands.executeCommand("setContext", CONTEXT, language);
    this.context = language;
  }

  /** A preview whose file is closed or deleted turns to another puzzle in sight, or closes too. */
  private async leaveIfGone(
    isThere: (uri: vscode.Uri) => boolean | Promise<boolean>,
  ): Promise<void> {
    const uri = this.open?.view.subject.uri;
    if (!uri || (await isThere(uri))) return;
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
    if ((await isThere(uri)) || !this.open || !isSameUri(uri, this.open.view.subject.uri)) return;
    const other = vscode.window.visibleTextEditors.find(
      ({ document }) => isPuzzle(document) && !isSameUri(document.uri, uri),
    );
    if (other) this.follow(other);
    else this.open.panel.dispose();
  }
}
