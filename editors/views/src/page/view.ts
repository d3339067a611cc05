/** A whole view. Its header stays from puzzle to puzzle, so that no click on it is lost. */

import type { Host, Memory, Shown, ShownFile } from "../host";
import { isPlayable } from "../hosting/catalog";
import type { Context, UndoOrRedo } from "../session";
import { button, html, prose } from "../ui/dom";
import { Header } from "./header";
import { HistoryButtons } from "./history";
import { Page } from "./page";

export class PuzzleView {
  private readonly context: Context;
  private readonly history = new HistoryButtons((command) => this.undoOrRedo(command));
  private readonly header: Header;
  private readonly frame: HTMLElement;
  private page: Page | undefined;
  /** The source of the file that is shown with no puzzle in it. */
  private empty: string | undefined;

  /** Fills `root`, which needs a height of its own. */
  constructor(
    private readonly root: HTMLElement,
    host: Host,
    memory: Memory = {},
  ) {
    this.context = { host, memory, histories: new Map() };
    this.header = new Header(host, this.history.element);
    this.frame = html("div", { class: "page" }, this.header.element);
    root.classList.add("puzzle-view");
    root.ownerDocument.addEventListener("keydown", (event) => {
      const isOurs = event.composedPath().includes(root) || event.target === document.body;
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
      if (!isOurs || isTyping || !this.type(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  show(shown: Shown): void {
    const { game, stale, version } = shown.preview;
    const { classList } = this.frame;
    classList.toggle("playable", isPlayable(shown.language));
    classList.toggle("stale", stale);
    classList.toggle("game", Boolean(game));
    classList.toggle("solved", Boolean(game?.solved));
    this.header.render(shown);
    this.history.element.hidden = Boolean(game) || version === null;
    if (this.page?.suits(shown)) {
      this.page.session.show(shown);
      return;
    }
    const hadFocus = document.hasFocus() && this.root.contains(document.activeElement);
    const page = new Page(this.context, shown);
    this.fill(page.parts);
    this.page = page;
    page.session.show(shown);
    if (hadFocus && document.activeElement === document.body) page.focus();
  }

  /** Offers the ways to start a puzzle. */
  showEmpty(file: ShownFile): void {
    this.frame.className = "page";
    this.header.renderEmpty(file);
    this.history.element.hidden = false;
    if (this.empty === file.source) return;
    const starters = file.language.starters.filter(({ id }) => id.startsWith("new-"));
    const buttons = starters.map(({ id, title }) =>
      button(title, () => this.context.host.start(id)),
    );
    this.fill([
      html("div", { class: "starters" }, html("p", {}, ...prose(file.language.about)), ...buttons),
    ]);
    this.empty = file.source;
  }

  /** Shows a sentence in place of a puzzle. */
  notice(text: string): void {
    this.fill([]);
    const attributes = { id: "status", class: "notice", role: "status" };
    this.root.replaceChildren(html("p", attributes, ...prose(text)));
  }

  /** Runs an action as its button would. */
  perform(action: string, step?: number): void {
    void this.page?.actions.run(action, step);
  }

  /** Takes the pencil marks that another window has left. */
  recall({ pencil }: Memory): void {
    this.context.memory.pencil = pencil;
    this.page?.session.redraw();
  }

  /** Puts a button of the host's before the title. */
  addToHeader(element: HTMLElement): void {
    this.header.element.prepend(element);
  }

  focus(): void {
    this.page?.focus();
  }

  private fill(parts: HTMLElement[]): void {
    this.page?.dispose();
    this.page = undefined;
    this.empty = undefined;
    for (const old of [...this.frame.children].slice(1)) old.remove();
    this.frame.append(...parts);
    if (!this.frame.parentNode) this.root.replaceChildren(this.frame);
  }

  private undoOrRedo(command: UndoOrRedo): void {
    if (this.page) void this.page.session.undoOrRedo(command);
    else void this.context.host.undoOrRedo(command, null);
  }

  /** The keys that work wherever the focus is. Answers whether this was one. */
  private type({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (altKey) return false;
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.undoOrRedo(letter === "z" && !shiftKey ? "undo" : "redo");
      return true;
    }
    const session = this.page?.session;
    const hasHint = session?.preview.offers.some(({ action }) => action === "hint");
    if (key === "Escape" && session?.hint) session.closeHint();
    else if (letter === "h" && hasHint) this.perform("hint");
    else return false;
    return true;
  }
}
