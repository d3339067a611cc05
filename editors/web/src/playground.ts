/** The whole page: it shows one file at a time, as a text and as a picture. */

import type { Extension } from "@codemirror/state";
import { fromBase64 } from "puzzle-lsp-module";
import { button, html } from "puzzle-lsp-views/dom";
import type { Language, Starter } from "puzzle-lsp-views/hosting/catalog";
import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import { Bar } from "./bar";
import { Commands } from "./commands";
import { showText } from "./dialogs";
import { idOf, newFile, type PuzzleFile, uriOf } from "./files";
import type { Item } from "./menu";
import { chooseFiles, onDrop, readFile } from "./opening";
import { Picture } from "./picture";
import type { Server } from "./server";
import { download, Sharing } from "./sharing";
import type { Shelf } from "./shelf";
import { noteShown, onFileStoredElsewhere } from "./storage";
import { refresh } from "./text/decorations";
import { showDiagnostics } from "./text/diagnostics";
import type { TextDocument } from "./text/document";
import { Documents } from "./text/documents";
import { editorOf } from "./text/editor";
import { tell, tellFailure } from "./toast";

const NEW_GAME = "new-game";

export class Playground {
  private readonly bar = new Bar(this);
  private readonly editor = html("div", { id: "editor" });
  private readonly text = html("section", { id: "text", "aria-label": "Text" }, this.editor);
  /** A phone has room for the text or for a picture that a finger can paint in. */
  private wantsText = matchMedia("(width >= 720px)").matches;
  private readonly documents: Documents;
  private readonly picture: Picture;
  private readonly sharing: Sharing;
  private readonly commands: Commands;

  constructor(
    private readonly server: Server,
    private readonly shelf: Shelf,
    private file: PuzzleFile,
  ) {
    const { connection } = server;
    this.documents = new Documents(connection, {
      extensionsOf: (document) => this.extensionsOf(document),
      diagnosed: (document, { diagnostics }) => {
        showDiagnostics(document, diagnostics, () => this.offerFixes());
        if (document === this.document) this.refresh();
      },
    });
    this.picture = new Picture(server, this.documents, () => this.newGame());
    this.sharing = new Sharing(server, this.documents);
    this.commands = new Commands(server, this.documents, this.picture, this.sharing);

    connection.on("workspace/inlayHint/refresh", () => this.refresh());
    connection.on("puzzleLsp/readFile", ({ uri }: { uri: string }) => {
      const found = shelf.get(idOf(uri));
      return found?.isBinary && /\.(vox|ohno|chest)$/i.test(uri) ? { base64: found.content } : null;
    });
    onDrop((files) => void this.open(files));
    onFileStoredElsewhere((stored) => this.follow(shelf.follow(stored)));

    const fixes = button("Quick Fix", () => this.offerFixes());
    fixes.title = "Ctrl+.";
    this.text.append(html("footer", {}, fixes));
    document.body.prepend(
      this.bar.element,
      html("main", { id: "panes" }, this.text, this.picture.element),
    );
    this.show(file);
  }

  show(file: PuzzleFile): void {
    this.file = file;
    noteShown(file);
    document.title = `${file.name} · Puzzle Playground`;
    this.editor.replaceChildren(file.isBinary ? "" : this.documents.open(file).view.dom);
    const isGame = gameLinesIn(file.content).length > 0;
    this.text.hidden = Boolean(file.isBinary) || isGame || !this.wantsText;
    this.renderBar();
    this.picture.show(file);
    this.refresh();
  }

  close(file: PuzzleFile): void {
    const { files } = this.shelf;
    this.documents.close(file);
    this.shelf.remove(file);
    this.show(files[files.indexOf(file) - 1] ?? file);
    const take = () => this.show(this.shelf.add(file));
    tell(`Closed ${file.name}.`, { offer: { label: "Undo", take } });
  }

  toggleText(): void {
    this.wantsText = Boolean(this.text.hidden);
    this.text.hidden = !this.wantsText;
    this.renderBar();
  }

  newGame(): void {
    for (const language of this.server.languages) {
      const starter = language.starters.find(({ id }) => id === NEW_GAME);
      if (starter) this.start(language, starter).catch(tellFailure);
    }
  }

  fileMenu(): Item[][] {
    const starters = this.server.languages.flatMap((language) =>
      language.starters.map((starter) => item(starter.title, () => this.start(language, starter))),
    );
    const notices = document.querySelector<HTMLTemplateElement>("#notices")?.content.textContent;
    return [
      [item("Open…", () => chooseFiles((files) => void this.open(files)))],
      starters,
      [item("Licences", () => showText("Licences", notices ?? ""))],
    ];
  }

  shareMenu(): Item[][] {
    const { file, sharing } = this;
    const { name, content, isBinary } = file;
    const which = { position: this.document?.cursor, scene: this.picture.showsScene };
    const exporters = this.server.language(file.language)?.exporters ?? [];
    const exports = exporters
      .filter((it) => (isBinary ? it.fromBinary : it.fromText))
      .map((it) => item(`Export: ${it.title}`, () => sharing.export(file, it, which)));
    return [
      isBinary
        ? []
        : [
            item("Copy link", () => sharing.copyLink(file)),
            item("Save as a page", () => sharing.saveAsPage(file)),
          ],
      [item(`Download ${name}`, () => download(name, isBinary ? fromBase64(content) : content))],
      exports,
    ];
  }

  private get document(): TextDocument | undefined {
    return this.documents.at(uriOf(this.file));
  }

  private renderBar(): void {
    this.bar.render(this.shelf.files, this.file, !this.text.hidden);
  }

  private refresh(): void {
    // A binary model never changes, and is costly to fetch.
    if (!this.document) return;
    this.document.view.dispatch({ effects: refresh.of(null) });
    this.picture.refresh();
  }

  private offerFixes(): void {
    if (this.document) this.commands.offerFixes(this.document).catch(tellFailure);
  }

  private extensionsOf(document: TextDocument): Extension {
    const { file } = document;
    return editorOf(document, {
      capabilities: this.server.capabilities,
      run: (command) => void this.commands.run(document, command).catch(tellFailure),
      offerFixes: () => this.offerFixes(),
      updated: ({ docChanged, selectionSet, state }) => {
        if (docChanged && this.shelf.get(file.id)) this.shelf.change(file, state.doc.toString());
        if ((docChanged || selectionSet) && file === this.file) this.picture.show(file);
      },
    });
  }

  private async open(files: File[]): Promise<void> {
    for (const file of files) {
      await readFile(file).then((read) => this.show(this.shelf.admit(read)), tellFailure);
    }
  }

  /** Each new puzzle has a file of its own. */
  private async start({ name, noun }: Language, starter: Starter): Promise<void> {
    const options = await this.commands.askFor(name, starter);
    if (!options) return;
    const draft = this.documents.open(newFile(noun, name, ""));
    try {
      const argument = { uri: draft.uri, action: starter.id, ...options, quiet: true };
      const { ok, message } = await this.server.execute("puzzleLsp.run", argument);
      if (!ok) throw new Error(message ?? "");
      const stem = starter.id === NEW_GAME ? "game" : noun;
      this.show(this.shelf.add(newFile(`${stem}.${name}`, name, draft.state.doc.toString())));
    } finally {
      this.documents.close(draft.file);
    }
  }

  /** Shows a file as another window has left it. Undo brings back what was here. */
  private follow(file: PuzzleFile): void {
    const view = this.documents.at(uriOf(file))?.view;
    if (view && view.state.doc.toString() !== file.content) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: file.content } });
    }
    this.renderBar();
  }
}

function item(label: string, task: () => unknown): Item {
  return { label, run: () => Promise.resolve(task()).catch(tellFailure) };
}
