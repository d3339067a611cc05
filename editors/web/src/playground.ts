/** The whole page: it shows one file at a time, as a text and as a picture. */

import { fromBase64 } from "puzzle-lsp-module";
import { exportersOf, type Language, NEW_GAME } from "puzzle-lsp-views/hosting/catalog";
import { showGuide } from "puzzle-lsp-views/page/guide";
import type { SentPreview } from "puzzle-lsp-views/protocol";
import { button, html, icon, iconButton } from "puzzle-lsp-views/ui/dom";
import { type Item, withMenu } from "puzzle-lsp-views/ui/menu";
import type { PublishDiagnosticsParams } from "vscode-languageserver-protocol";
import { Commands } from "./commands";
import { type PuzzleFile, uriOf } from "./files/file";
import { chooseFiles, onDrop, readFile } from "./files/opening";
import { gamesOf, type Shelf } from "./files/shelf";
import { isFirstGame } from "./files/storage";
import { Picture } from "./picture";
import type { Server } from "./server/server";
import { Address } from "./sharing/address";
import { download, downloadExport } from "./sharing/downloads";
import type { Links } from "./sharing/links";
import { Sharing } from "./sharing/sharing";
import { startAtCursor, startInNewFile } from "./starters";
import { Tabs } from "./tabs";
import { refresh } from "./text/decorations";
import { showDiagnostics } from "./text/diagnostics";
import type { Editing, TextDocument } from "./text/document";
import type { Documents } from "./text/documents";
import { editorOf } from "./text/editor";
import { showText } from "./ui/dialogs";
import { item } from "./ui/item";
import { clearWarning, tellFailure } from "./ui/toast";
import { MODIFIER } from "./ui/words";

/** How long the text's editor, which is slow to start, gives way to the first verdict. */
const VERDICT_MS = 200;

export class Playground {
  private readonly bar = html("header", { id: "bar" });
  private readonly textButton = button("Text", () => this.toggleText());
  private readonly hideButton = button("Hide Tools", () => this.hideTools());
  private readonly editor = html("div", { id: "editor" });
  private readonly text = html("section", { id: "text", "aria-label": "Text" }, this.editor);
  private readonly playersMenu = withMenu(iconButton("Menu", icon("menu")), () => this.playMenu());
  /** A phone has room for the text or for a picture that a finger can paint in. */
  private wantsText = matchMedia("(width >= 720px) and (height >= 440px)").matches;
  private hasText = false;
  /** A game then has the screen to itself. */
  private wantsNoTools = false;
  private isGame = false;
  private hasPicture = false;
  private readonly picture: Picture;
  private readonly tabs: Tabs;
  private readonly address: Address;
  private readonly sharing: Sharing;
  private readonly commands: Commands;

  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
    private readonly shelf: Shelf,
    links: Links,
    public file: PuzzleFile,
  ) {
    this.picture = new Picture(documents, {
      start: (_, id) => this.document && void startAtCursor(this.document, id).catch(tellFailure),
      export: (...job) => void downloadExport(server, ...job).catch(tellFailure),
      willShow: (preview) => this.willShow(preview),
    });
    this.tabs = new Tabs(shelf, documents, this);
    this.address = new Address(links);
    this.sharing = new Sharing(server, documents, links);
    this.commands = new Commands(documents, this.picture);
    this.listen();

    const buttons = [
      this.hideButton,
      this.textButton,
      button("New Game", () => this.newGame()),
      withMenu(button("File"), () => this.fileMenu()),
      withMenu(button("Share"), () => this.shareMenu()),
    ];
    this.bar.append(this.tabs.element, html("div", { class: "actions" }, ...buttons));
    const fixes = button("Quick Fix", () => this.offerFixes());
    fixes.title = `${MODIFIER}+.`;
    this.text.append(html("footer", {}, fixes));
    this.picture.view.addToHeader(this.playersMenu);
    const panes = html("main", { id: "panes" }, this.text, this.picture.element);
    document.body.prepend(this.bar, panes);
    this.arriveAt(file);
  }

  /** Shows a file that a link or New Game has led to. */
  arriveAt(file: PuzzleFile): void {
    this.show(file, { hasTools: !gamesOf(file) });
  }

  show(file: PuzzleFile, { hasTools = true } = {}): void {
    clearWarning();
    if (file.isClosed) this.shelf.change(file, { isClosed: false });
    this.file = file;
    this.isGame = Boolean(gamesOf(file));
    this.wantsNoTools = !hasTools;
    this.hasText = this.wantsText && !this.isGame && !file.isBinary;
    if (this.document) this.picture.followCursor(this.document);
    else {
      if (!file.isBinary) this.documents.open(file, this.editing());
      this.picture.open(file);
    }
    this.address.show(file);
    this.render();
    this.refresh();
  }

  renamed(): void {
    this.show(this.file, { hasTools: !this.wantsNoTools });
  }

  private render(): void {
    const { file, hasText, isGame } = this;
    const isPlaying = this.wantsNoTools && isGame;
    document.title = `${file.name} · Puzzle Playground`;
    this.bar.hidden = isPlaying;
    this.playersMenu.hidden = !isPlaying;
    this.text.hidden = isPlaying || !hasText;
    const editor = this.hasPicture && !this.text.hidden ? this.document?.view.dom : undefined;
    if (editor !== this.editor.firstChild) this.editor.replaceChildren(editor ?? "");
    this.textButton.ariaPressed = `${hasText}`;
    this.textButton.disabled = Boolean(file.isBinary);
    this.hideButton.hidden = !isGame;
    this.tabs.render();
  }

  private toggleText(): void {
    this.wantsText = this.hasText = !this.hasText;
    this.render();
  }

  private hideTools(): void {
    this.wantsNoTools = true;
    this.render();
  }

  private newGame(): void {
    const { playable } = this.server;
    if (playable) this.start(playable, NEW_GAME).catch(tellFailure);
  }

  private fileMenu(): Item[][] {
    const { languages, languageNames } = this.server;
    const starters = languages.flatMap((language) =>
      language.starters.map((starter) => {
        const title = starter.id === "new-example" ? `New example ${language.noun}` : starter.title;
        return item(title, () => this.start(language, starter.id));
      }),
    );
    const notices = document.querySelector<HTMLTemplateElement>("#notices")?.content.textContent;
    return [
      [item("Open…", () => chooseFiles(languageNames, (files) => void this.open(files)))],
      ...this.tabs.menu(),
      starters,
      [item("Licences", () => showText("Licences", notices ?? ""))],
    ];
  }

  private shareMenu(): Item[][] {
    const { file, server } = this;
    const { selection } = this.picture.presenter;
    const { name, content, isBinary = false } = file;
    const language = server.find(file.language);
    const exports = (language ? exportersOf(language, isBinary) : []).map((it) =>
      item(`Export: ${it.title}`, () => downloadExport(server, uriOf(file), it, selection)),
    );
    return [
      ...this.sharing.menu(file),
      [item(`Download ${name}`, () => download(name, isBinary ? fromBase64(content) : content))],
      exports,
    ];
  }

  private willShow(preview: SentPreview | undefined): void {
    this.isGame = Boolean(preview?.game);
    this.render();
    const language = this.server.find(this.file.language);
    if (this.isGame && language && isFirstGame()) showGuide(language, true);
    if (this.hasPicture) return;
    const startEditor = () => {
      this.hasPicture = true;
      this.render();
    };
    requestAnimationFrame(() => setTimeout(startEditor, preview?.pending ? VERDICT_MS : 0));
  }

  private playMenu(): Item[][] {
    return [
      [item("New game…", () => this.newGame())],
      ...this.sharing.menu(this.file).slice(0, 1),
      [item("Show the tools and my files", () => this.show(this.file))],
    ];
  }

  private get document(): TextDocument | undefined {
    return this.documents.at(uriOf(this.file));
  }

  private listen(): void {
    const { connection } = this.server;
    connection.onRequest("workspace/inlayHint/refresh", () => this.refresh());
    connection.onNotification(
      "textDocument/publishDiagnostics",
      (params: PublishDiagnosticsParams) => {
        const document = this.documents.at(params.uri);
        if (!document || (params.version ?? document.version) !== document.version) return;
        showDiagnostics(document, params.diagnostics, () => this.offerFixes());
        if (document === this.document) this.refresh();
      },
    );
    onDrop((files) => void this.open(files));
  }

  private refresh(): void {
    // A binary model never changes, and is costly to fetch.
    if (!this.document) return;
    this.document.update({ effects: refresh.of(null) });
    this.picture.presenter.refresh();
  }

  private offerFixes(): void {
    if (this.document) this.commands.offerFixes(this.document).catch(tellFailure);
  }

  private editing(): Editing {
    return {
      extensionsOf: (document) =>
        editorOf(
          document,
          (command) => void this.commands.run(document, command).catch(tellFailure),
          () => this.offerFixes(),
        ),
      updated: (document, { docChanged, selection }) => {
        if (docChanged) this.changed(document);
        if ((docChanged || selection) && document === this.document)
          this.picture.followCursor(document);
      },
    };
  }

  private changed({ file, state }: TextDocument): void {
    const [content, games] = [state.doc.toString(), gamesOf(file)];
    clearWarning();
    if (content !== file.content) this.shelf.change(file, { content });
    // A move does not change the link, which takes a call for each game to make.
    const isMove = this.isGame && !this.hasText && games === gamesOf(file);
    if (file === this.file && !isMove) this.address.update(file);
  }

  private async open(files: File[]): Promise<void> {
    const reads = await Promise.allSettled(
      files.map((it) => readFile(it, this.server.languageNames)),
    );
    for (const read of reads)
      if (read.status === "fulfilled") this.show(this.shelf.admit(read.value));
    for (const read of reads) if (read.status === "rejected") tellFailure(read.reason);
  }

  /** Each new puzzle has a file of its own. */
  private async start(language: Language, starter: string): Promise<void> {
    const file = await startInNewFile(this.documents, language, starter);
    if (file) this.arriveAt(this.shelf.add(file));
  }
}
