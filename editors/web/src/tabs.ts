/** A tab for each file, and what is done to a file as a whole, in this window or in another. */

import { confirm } from "puzzle-lsp-views/ui/dialog";
import { button, html, icon, iconButton } from "puzzle-lsp-views/ui/dom";
import type { Item } from "puzzle-lsp-views/ui/menu";
import { isStanding, type PuzzleFile, uriOf } from "./files/file";
import type { Shelf } from "./files/shelf";
import { onFileChangedElsewhere } from "./files/storage";
import type { Documents } from "./text/documents";
import { askForName } from "./ui/dialogs";
import { item } from "./ui/item";
import { tell } from "./ui/toast";

export interface Owner {
  readonly file: PuzzleFile;
  show(file: PuzzleFile): void;
  /** The file that is shown has another name. */
  renamed(): void;
}

export class Tabs {
  readonly element = html("nav", { id: "tabs", "aria-label": "Files" });
  private drawn = "";

  constructor(
    private readonly shelf: Shelf,
    private readonly documents: Documents,
    private readonly owner: Owner,
  ) {
    onFileChangedElsewhere((id, stored) => {
      const ours = shelf.get(id);
      const oldName = ours?.name;
      if (stored?.isClosed) this.leave(shelf.follow(stored));
      else if (stored) this.follow(shelf.follow(stored), oldName);
      else if (ours && !isStanding(ours)) this.delete(ours);
    });
  }

  render(): void {
    const { element, shelf, owner } = this;
    // A tab that is replaced while it is pressed loses its click.
    const drawn = JSON.stringify([
      owner.file.id,
      shelf.openFiles.map(({ id, name }) => [id, name]),
    ]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(...shelf.openFiles.map((file) => this.tab(file, file === owner.file)));
    const current = element.querySelector<HTMLElement>("[aria-current]");
    current?.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
  }

  menu(): Item[][] {
    const { file } = this.owner;
    const own = [item(`Rename ${file.name}…`, () => this.rename(file))];
    if (!isStanding(file)) own.push(item(`Delete ${file.name}…`, () => this.askToDelete(file)));
    const closed = this.shelf.files.filter(({ isClosed }) => isClosed).reverse();
    return [own, closed.map((it) => item(`Reopen ${it.name}`, () => this.owner.show(it)))];
  }

  private tab(file: PuzzleFile, isShown: boolean): HTMLElement {
    const name = button(file.name, () => isShown || this.owner.show(file));
    name.ondblclick = () => this.rename(file);
    if (isShown) name.ariaCurrent = "page";
    const tab = html("div", { class: "tab" }, name);
    if (isShown && !isStanding(file)) {
      tab.append(iconButton(`Close ${file.name}`, icon("close"), () => this.close(file)));
    }
    return tab;
  }

  private close(file: PuzzleFile): void {
    this.shelf.change(file, { isClosed: true });
    this.leave(file);
    const take = () => this.shelf.get(file.id) && this.owner.show(file);
    tell(`Closed ${file.name}. File reopens it.`, { offer: { label: "Undo", take } });
  }

  /** The name keeps its extension, which says what is in the file. */
  private async rename(file: PuzzleFile): Promise<void> {
    const ending = `.${file.language}`;
    const whole = (name: string) => (name.toLowerCase().endsWith(ending) ? name : name + ending);
    const typed = await askForName(file.name, (name) => {
      if (!name || /[/\\]/.test(name)) return "A name cannot be empty, or have a slash in it.";
      const isTaken = whole(name) !== file.name && this.shelf.hasName(whole(name));
      return isTaken ? "Another file has that name. It may be a closed one." : null;
    });
    if (!typed || !this.shelf.get(file.id)) return;
    const oldName = file.name;
    this.shelf.change(file, { name: whole(typed) });
    this.follow(file, oldName);
  }

  private async askToDelete(file: PuzzleFile): Promise<void> {
    const text = "This cannot be undone. To put a file away and keep it, close its tab.";
    if (await confirm(`Delete ${file.name}?`, text, "Delete")) this.delete(file);
  }

  private delete(file: PuzzleFile): void {
    this.shelf.delete(file);
    this.leave(file);
  }

  private leave(file: PuzzleFile): void {
    this.documents.close(file);
    const before = this.shelf.openFiles.findLast(({ created }) => created <= file.created);
    if (file === this.owner.file && before) this.owner.show(before);
    else this.render();
  }

  /** Brings a file's editor up to date. Undo brings back the text that was here. */
  private follow(file: PuzzleFile, oldName: string | undefined): void {
    const document = this.documents.at(uriOf(file));
    document?.replace(file.content);
    document?.followName();
    if (file === this.owner.file && file.name !== oldName) this.owner.renamed();
    else this.render();
  }
}
