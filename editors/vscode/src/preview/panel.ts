import type { Presenter, Subject } from "puzzle-lsp-views/hosting/presenter";
import { fileNameOf } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import {
  documentOf,
  exists,
  isFile,
  isInTab,
  subjectOf,
  visibleEditorOf,
  watchFile,
} from "../documents";
import { activePuzzleEditor, hasPuzzles, languagesIn } from "../languages";
import { present, type ViewHost } from "./view";

const VIEW_TYPE = "puzzleLsp.preview";
/** The languages of the file that commands work on, for the manifest's `when` clauses. */
const CONTEXT = "puzzleLsp.languages";
/** A tab that is moved or replaced closes before the next opens, and so does a file that is saved. */
const GRACE_MS = 300;

/** The preview to the side, which follows the cursor from puzzle to puzzle and file to file. */
export class PreviewPanel implements vscode.Disposable {
  private open: { panel: vscode.WebviewPanel; presenter: Presenter } | undefined;
  private watcher: vscode.Disposable | undefined;
  private context = "";
  /** The text has changed since the cursor last moved, and not by Undo or Redo. */
  private wasEdited = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly host: ViewHost) {
    this.subscriptions = vscode.Disposable.from(
      vscode.commands.registerCommand("puzzleLsp.openPreview", (uri?: unknown) => {
        // The title bar's button names its file, whose editor need not be the active one.
        const editor = uri instanceof vscode.Uri ? visibleEditorOf(`${uri}`) : activePuzzleEditor();
        if (editor) this.reveal(subjectOf(editor));
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        const presenter = this.showing(`${textEditor.document.uri}`);
        // Another program's edit, or a formatter's, may push the cursor into another puzzle.
        const isPushed = this.wasEdited && kind === undefined;
        this.wasEdited = false;
        if (presenter && isPushed)
          presenter.show({ ...subjectOf(textEditor), index: presenter.selection.index });
        else this.follow(textEditor);
      }),
      vscode.window.tabGroups.onDidChangeTabs(() => this.leaveIfGone(isInTab)),
      vscode.workspace.onDidCloseTextDocument(() => {
        // A change of language closes the document and opens it anew.
        void this.leaveIfGone((source) => hasPuzzles(documentOf(source)));
      }),
      vscode.workspace.onDidOpenTextDocument(() => this.setContext()),
      vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
        if (this.showing(`${document.uri}`)) this.wasEdited = reason === undefined;
        this.setContext();
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, saved?: Subject) => this.restore(panel, saved),
      }),
    );
    this.setContext();
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.watcher?.dispose();
  }

  /** The preview, if it is in sight and shows this file. */
  showing(source: string): Presenter | undefined {
    return this.visible?.subject.source === source ? this.visible : undefined;
  }

  /** Where commands work: on the puzzle in the preview, which follows the cursor, or else at the cursor. */
  subject(): Subject | undefined {
    const editor = activePuzzleEditor();
    return this.visible?.subject ?? (editor && subjectOf(editor));
  }

  private get visible(): Presenter | undefined {
    return this.open?.panel.visible ? this.open.presenter : undefined;
  }

  reveal(subject: Subject, { takeFocus = false } = {}): Presenter {
    if (this.open) {
      if (takeFocus || !this.open.panel.visible) this.open.panel.reveal(undefined, !takeFocus);
      this.show(subject);
      return this.open.presenter;
    }
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: !takeFocus };
    // Strokes under way, the camera and the brush would be lost whenever another tab came in front.
    const options = { retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", beside, options);
    return this.adopt(panel, subject);
  }

  private async restore(panel: vscode.WebviewPanel, saved: Subject | undefined): Promise<void> {
    const editor = vscode.window.visibleTextEditors.find(({ document }) => hasPuzzles(document));
    const source = saved?.source ?? editor?.document.uri.toString();
    if (this.open || !source || !isInTab(source)) {
      panel.dispose();
      return;
    }
    await vscode.workspace.openTextDocument(vscode.Uri.parse(source));
    const own = visibleEditorOf(source);
    this.adopt(panel, { source, cursor: own && subjectOf(own).cursor, index: saved?.index });
  }

  private adopt(panel: vscode.WebviewPanel, subject: Subject): Presenter {
    const presenter = present(this.host, panel, subject);
    this.open = { panel, presenter };
    panel.onDidChangeViewState(() => this.setContext());
    panel.onDidDispose(() => {
      this.open = undefined;
      this.watcher?.dispose();
      this.setContext();
    });
    this.attach(panel, subject.source);
    return presenter;
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && hasPuzzles(editor.document)) this.show(subjectOf(editor));
    this.setContext();
  }

  private show(subject: Subject): void {
    if (!this.open) return;
    const { panel, presenter } = this.open;
    const isNew = subject.source !== presenter.subject.source;
    presenter.show(subject);
    if (isNew) this.attach(panel, subject.source);
  }

  private attach(panel: vscode.WebviewPanel, source: string): void {
    panel.title = `Preview ${fileNameOf(source)}`;
    const [language] = languagesIn(documentOf(source));
    panel.iconPath = vscode.Uri.joinPath(this.host.extension, `media/${language}.svg`);
    this.watcher?.dispose();
    const uri = vscode.Uri.parse(source);
    // Unsaved text outlives its file, and so does its picture.
    const isKept = () => documentOf(source)?.isDirty || exists(uri);
    if (isFile(uri)) this.watcher = watchFile(uri, () => void this.leaveIfGone(isKept));
    this.setContext();
  }

  private setContext(): void {
    const subject = this.subject();
    const languages = [...new Set(languagesIn(subject && documentOf(subject.source)))].join();
    if (languages !== this.context)
      void vscode.commands.executeCommand("setContext", CONTEXT, languages);
    this.context = languages;
  }

  /** A preview whose file is closed or deleted turns to another puzzle in sight, or closes too. */
  private async leaveIfGone(
    isThere: (source: string) => boolean | Promise<boolean>,
  ): Promise<void> {
    const source = this.open?.presenter.subject.source;
    if (!source || (await isThere(source))) return;
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
    if ((await isThere(source)) || source !== this.open?.presenter.subject.source) return;
    const other = vscode.window.visibleTextEditors.find(
      ({ document }) => hasPuzzles(document) && `${document.uri}` !== source,
    );
    if (other) this.follow(other);
    else this.open.panel.dispose();
  }
}
