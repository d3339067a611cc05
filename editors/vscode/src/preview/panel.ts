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
import { activePuzzleEditor, hasPuzzles, languagesIn } from "../languages";
import { PreviewView, type ViewHost } from "./view";

const VIEW_TYPE = "puzzleLsp.preview";
/** The languages of the file that commands work on, for the manifest's `when` clauses. */
const CONTEXT = "puzzleLsp.languages";
/** A tab that is moved or replaced closes before the next opens, and so does a file that is saved. */
const GRACE_MS = 300;

/** What the page keeps over a reload. */
interface SavedState {
  source?: string;
  index?: number;
}

/** The preview to the side, which follows the cursor from puzzle to puzzle and file to file. */
export class PreviewPanel implements vscode.Disposable {
  private open: { panel: vscode.WebviewPanel; view: PreviewView } | undefined;
  private watcher: vscode.Disposable | undefined;
  private context = "";
  /** The text has changed since the cursor last moved, and not by Undo or Redo. */
  private wasEdited = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly host: ViewHost) {
    this.subscriptions = vscode.Disposable.from(
      vscode.commands.registerCommand("puzzleLsp.openPreview", (uri?: unknown) => {
        // The title bar's button names its file, whose editor need not be the active one.
        const editor = uri instanceof vscode.Uri ? visibleEditorOf(uri) : activePuzzleEditor();
        if (editor) this.reveal(placeOf(editor));
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        const view = this.viewOf(textEditor.document.uri);
        // Another program's edit, or a formatter's, may push the cursor into another puzzle.
        const isPushed = this.wasEdited && kind === undefined;
        this.wasEdited = false;
        if (view && isPushed)
          view.show({ ...placeOf(textEditor), index: view.presenter.selection.index });
        else this.follow(textEditor);
      }),
      vscode.window.tabGroups.onDidChangeTabs(() => this.leaveIfGone(isInTab)),
      vscode.workspace.onDidCloseTextDocument(() => {
        // A change of language closes the document and opens it anew.
        void this.leaveIfGone((uri) => hasPuzzles(documentOf(uri)));
      }),
      vscode.workspace.onDidOpenTextDocument(() => this.setContext()),
      vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
        if (this.viewOf(document.uri)) this.wasEdited = reason === undefined;
        this.setContext();
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: SavedState) => this.restore(panel, state ?? {}),
      }),
    );
    this.setContext();
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.watcher?.dispose();
  }

  /** The preview, if it is in sight and shows this file. */
  viewOf(uri: vscode.Uri): PreviewView | undefined {
    const view = this.visibleView;
    return view && isSameUri(view.place.uri, uri) ? view : undefined;
  }

  /** Where commands work: on the puzzle in the preview, which follows the cursor, or else at the cursor. */
  place(): Place | undefined {
    const editor = activePuzzleEditor();
    return this.visibleView?.place ?? (editor && placeOf(editor));
  }

  private get visibleView(): PreviewView | undefined {
    return this.open?.panel.visible ? this.open.view : undefined;
  }

  reveal(place: Place, { takeFocus = false } = {}): PreviewView {
    if (this.open) {
      if (takeFocus || !this.open.panel.visible) this.open.panel.reveal(undefined, !takeFocus);
      this.show(place);
      return this.open.view;
    }
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: !takeFocus };
    // Strokes under way, the camera and the brush would be lost whenever another tab came in front.
    const options = { retainContextWhenHidden: true };
    return this.adopt(
      vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", beside, options),
      place,
    );
  }

  private async restore(panel: vscode.WebviewPanel, { source, index }: SavedState): Promise<void> {
    const editor = vscode.window.visibleTextEditors.find(({ document }) => hasPuzzles(document));
    const uri = source ? vscode.Uri.parse(source) : editor?.document.uri;
    if (this.open || !uri || !isInTab(uri)) {
      panel.dispose();
      return;
    }
    await vscode.workspace.openTextDocument(uri);
    const own = visibleEditorOf(uri);
    const view = this.adopt(panel, own ? placeOf(own) : { uri });
    const { presenter } = view;
    if (index !== undefined) presenter.show({ ...presenter.subject, index });
  }

  private adopt(panel: vscode.WebviewPanel, place: Place): PreviewView {
    const view = new PreviewView(this.host, panel, place);
    this.open = { panel, view };
    panel.onDidChangeViewState(() => this.setContext());
    panel.onDidDispose(() => {
      this.open = undefined;
      this.watcher?.dispose();
      this.setContext();
    });
    this.attach(panel, place.uri);
    return view;
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && hasPuzzles(editor.document)) this.show(placeOf(editor));
    this.setContext();
  }

  private show(place: Place): void {
    if (!this.open) return;
    const { panel, view } = this.open;
    const isNew = !isSameUri(place.uri, view.place.uri);
    view.show(place);
    if (isNew) this.attach(panel, place.uri);
  }

  private attach(panel: vscode.WebviewPanel, uri: vscode.Uri): void {
    panel.title = `Preview ${nameOf(uri)}`;
    const [language] = languagesIn(documentOf(uri));
    panel.iconPath = vscode.Uri.joinPath(this.host.extension, `media/${language}.svg`);
    this.watcher?.dispose();
    // Unsaved text outlives its file, and so does its picture.
    const isKept = () => documentOf(uri)?.isDirty || exists(uri);
    if (isFile(uri)) this.watcher = watchFile(uri, () => void this.leaveIfGone(isKept));
    this.setContext();
  }

  private setContext(): void {
    const place = this.place();
    const languages = [...new Set(languagesIn(place && documentOf(place.uri)))].join();
    if (languages !== this.context)
      void vscode.commands.executeCommand("setContext", CONTEXT, languages);
    this.context = languages;
  }

  /** A preview whose file is closed or deleted turns to another puzzle in sight, or closes too. */
  private async leaveIfGone(
    isThere: (uri: vscode.Uri) => boolean | Promise<boolean>,
  ): Promise<void> {
    const uri = this.open?.view.place.uri;
    if (!uri || (await isThere(uri))) return;
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
    if ((await isThere(uri)) || !this.open || !isSameUri(uri, this.open.view.place.uri)) return;
    const other = vscode.window.visibleTextEditors.find(
      ({ document }) => hasPuzzles(document) && !isSameUri(document.uri, uri),
    );
    if (other) this.follow(other);
    else this.open.panel.dispose();
  }
}
