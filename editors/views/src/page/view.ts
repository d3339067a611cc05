/** A whole view. Its header stays from puzzle to puzzle, so that no click on it is lost. */

import { type Connection, Host, type Memory } from "../host";
import { isPlayable } from "../hosting/catalog";
import type { ShownFile, ToView } from "../hosting/channel";
import { unpacked } from "../model/packed";
import type { Shown, UndoOrRedo } from "../session";
import { button, html, prose } from "../ui/dom";
import { Header } from "./header";
import { HistoryButtons } from "./history";
import { Page } from "./page";

export class PuzzleView {
  readonly host: Host;
  private readonly history = new HistoryButtons((command) => this.undoOrRedo(command));
  private readonly header: Header;
  private readonly frame: HTMLElement;
  private page: Page | undefined;
  /** The source of the file that is shown with no puzzle in it. */
  private empty: string | undefined;

  /** Fills `root`, which needs a height of its own. */
  constructor(
    private readonly root: HTMLElement,
    connection: Connection,
  ) {
    this.host = new Host(connection);
    this.header = new Header(this.host, this.history.element);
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

  receive(message: ToView): void {
    if (message.kind === "show") this.show({ ...message.file, preview: unpacked(message.preview) });
    if (message.kind === "empty") this.showEmpty(message.file, message.version);
    if (message.kind === "notice") this.notice(message.text);
    if (message.kind === "perform") void this.page?.actions.run(message.action, message.step);
    if (message.kind === "reply") this.host.settle(message.id, message.value);
  }

  /** Takes the pencil marks that another window has left. */
  recall({ pencil }: Memory): void {
    this.host.memory.pencil = pencil;
    this.page?.session.redraw();
  }

  /** Puts a button of the host's before the title. */
  addToHeader(element: HTMLElement): void {
    this.header.element.prepend(element);
  }

  focus(): void {
    this.page?.focus();
  }

  private show(shown: Shown): void {
    const { game, stale, index, version, scene } = shown.preview;
    this.host.see({ source: shown.source, index, version, size: `${scene?.size}` });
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
    const page = new Page(this.host, shown);
    this.fill(page.parts);
    this.page = page;
    page.session.show(shown);
    if (hadFocus && document.activeElement === document.body) page.focus();
  }

  /** Offers the ways to start a puzzle. */
  private showEmpty(file: ShownFile, version: number): void {
    this.host.see({ source: file.source, index: 0, version, size: "" });
    this.frame.className = "page";
    this.header.renderEmpty(file);
    this.history.element.hidden = false;
    if (this.empty === file.source) return;
    const starters = file.language.starters.filter(({ id }) => id.startsWith("new-"));
    const buttons = starters.map(({ id, title }) =>
      button(title, () => this.host.call({ name: "start", starter: id })),
    );
    this.fill([
      html("div", { class: "starters" }, html("p", {}, ...prose(file.language.about)), ...buttons),
    ]);
    this.empty = file.source;
  }

  /** Shows a sentence in place of a puzzle. */
  private notice(text: string): void {
    this.fill([]);
    const attributes = { id: "status", class: "notice", role: "status" };
    this.root.replaceChildren(html("p", attributes, ...prose(text)));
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
    else void this.host.call({ name: command, cell: null });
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
    else if (letter === "h" && hasHint) void this.page?.actions.run("hint");
    else return false;
    return true;
  }
}
