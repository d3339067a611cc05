/** The row at the top: a tab for each file, and the buttons. */

import { button, html, icon, iconButton } from "puzzle-lsp-views/dom";
import { isStanding, type PuzzleFile } from "./files";
import { type Item, openMenu } from "./menu";

export interface Owner {
  show(file: PuzzleFile): void;
  close(file: PuzzleFile): void;
  toggleText(): void;
  newGame(): void;
  fileMenu(): Item[][];
  shareMenu(): Item[][];
}

export class Bar {
  readonly element: HTMLElement;
  private readonly tabs = html("nav", { id: "tabs", "aria-label": "Files" });
  private readonly text: HTMLButtonElement;

  constructor(private readonly owner: Owner) {
    this.text = button("Text", () => owner.toggleText());
    const buttons = [
      this.text,
      button("New Game", () => owner.newGame()),
      menuButton("File", () => owner.fileMenu()),
      menuButton("Share", () => owner.shareMenu()),
    ];
    this.element = html(
      "header",
      { id: "bar" },
      this.tabs,
      html("div", { class: "actions" }, ...buttons),
    );
  }

  render(files: PuzzleFile[], shown: PuzzleFile, hasText: boolean): void {
    const hadFocus = this.tabs.contains(document.activeElement);
    this.tabs.replaceChildren(...files.map((file) => this.tab(file, file === shown)));
    const current = this.tabs.querySelector<HTMLElement>("[aria-current]");
    current?.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
    this.text.ariaPressed = `${hasText}`;
    this.text.disabled = Boolean(shown.isBinary);
  }

  private tab(file: PuzzleFile, isShown: boolean): HTMLElement {
    const name = button(file.name, () => this.owner.show(file));
    if (isShown) name.ariaCurrent = "page";
    const tab = html("div", { class: "tab" }, name);
    if (isShown && !isStanding(file)) {
      tab.append(iconButton(`Close ${file.name}`, icon("close"), () => this.owner.close(file)));
    }
    return tab;
  }
}

function menuButton(label: string, items: () => Item[][]): HTMLButtonElement {
  const element = button(label, () => openMenu(items(), element.getBoundingClientRect()));
  element.ariaHasPopup = "menu";
  return element;
}
