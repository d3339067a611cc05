/** The row at the top: a tab for each file, and the buttons. */

import { button, html, icon, iconButton } from "puzzle-lsp-views/ui/dom";
import { type Item, withMenu } from "puzzle-lsp-views/ui/menu";
import { isStanding, type PuzzleFile } from "../files/file";

export interface Owner {
  show(file: PuzzleFile): void;
  close(file: PuzzleFile): void;
  rename(file: PuzzleFile): void;
  toggleText(): void;
  hideTools(): void;
  newGame(): void;
  fileMenu(): Item[][];
  shareMenu(): Item[][];
}

export interface State {
  files: PuzzleFile[];
  shown: PuzzleFile;
  hasText: boolean;
  isGame: boolean;
}

export class Bar {
  private readonly tabs = html("nav", { id: "tabs", "aria-label": "Files" });
  private readonly text = button("Text", () => this.owner.toggleText());
  private readonly hide = button("Hide Tools", () => this.owner.hideTools());
  private readonly buttons = [
    this.hide,
    this.text,
    button("New Game", () => this.owner.newGame()),
    withMenu(button("File"), () => this.owner.fileMenu()),
    withMenu(button("Share"), () => this.owner.shareMenu()),
  ];
  readonly element = html(
    "header",
    { id: "bar" },
    this.tabs,
    html("div", { class: "actions" }, ...this.buttons),
  );
  private drawn = "";

  constructor(private readonly owner: Owner) {}

  render({ files, shown, hasText, isGame }: State): void {
    this.text.ariaPressed = `${hasText}`;
    this.text.disabled = Boolean(shown.isBinary);
    this.hide.hidden = !isGame;
    // A tab that is replaced while it is pressed loses its click.
    const drawn = JSON.stringify([shown.id, files.map(({ id, name }) => [id, name])]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const hadFocus = this.tabs.contains(document.activeElement);
    this.tabs.replaceChildren(...files.map((file) => this.tab(file, file === shown)));
    const current = this.tabs.querySelector<HTMLElement>("[aria-current]");
    current?.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
  }

  private tab(file: PuzzleFile, isShown: boolean): HTMLElement {
    const name = button(file.name, () => isShown || this.owner.show(file));
    name.ondblclick = () => this.owner.rename(file);
    if (isShown) name.ariaCurrent = "page";
    const tab = html("div", { class: "tab" }, name);
    if (isShown && !isStanding(file)) {
      tab.append(iconButton(`Close ${file.name}`, icon("close"), () => this.owner.close(file)));
    }
    return tab;
  }
}
