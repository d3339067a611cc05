/** A whole view: the heading, the tool bar, the picture and the notes. */

import { Actions } from "./actions";
import { html } from "./dom";
import { TextPreview } from "./drawing";
import type { Editor } from "./editor";
import { GridEditor } from "./grid/editor";
import { Header } from "./header";
import type { Host, Memory, Shown } from "./host";
import { ModelEditor } from "./model/editor";
import { Notes } from "./notes";
import type { Answer, Preview } from "./protocol";
import { Session } from "./session";

type Kind = "grid" | "model" | "text";

export class PuzzleView {
  private page: Page | undefined;

  /** Fills `root`, which needs a height of its own. */
  constructor(
    private readonly root: HTMLElement,
    private readonly host: Host,
    private readonly memory: Memory = {},
  ) {
    root.classList.add("puzzle-view");
    root.ownerDocument.addEventListener("keydown", (event) => {
      const isOurs = event.composedPath().includes(root) || event.target === document.body;
      if (!isOurs || (event.target instanceof HTMLInputElement && event.target.type === "number"))
        return;
      if (!this.page?.type(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  show(shown: Shown): void {
    if (!this.page?.suits(shown)) {
      const hadFocus = document.hasFocus() && this.root.contains(document.activeElement);
      const focused = hadFocus ? document.activeElement?.closest("nav button")?.ariaLabel : null;
      this.page?.dispose();
      this.page = new Page(this.host, shown, this.memory);
      this.root.replaceChildren(this.page.element);
      this.page.session.show(shown);
      // Paging by keyboard goes on from the same button.
      if (focused) this.root.querySelector<HTMLElement>(`nav [aria-label="${focused}"]`)?.focus();
      else if (hadFocus) this.focus();
      return;
    }
    this.page.session.show(shown);
  }

  /** Shows a sentence in place of a puzzle. */
  notice(text: string): void {
    this.page?.dispose();
    this.page = undefined;
    this.root.replaceChildren(html("p", { id: "status", class: "notice", role: "status" }, text));
  }

  /** Shows the answer to an action that was run from elsewhere. */
  tell(action: string, answer: Answer): void {
    this.page?.session.tell(action, answer);
  }

  focus(): void {
    this.page?.focus();
  }
}

function kindOf({ language, scene, lines }: Preview): Kind {
  if (scene) return scene.kind === "grid" ? "grid" : "model";
  return language === "vox" && lines.length > 0 ? "model" : "text";
}

/** The view of one puzzle. Strokes and notes stay with it, and never show on the next. */
class Page {
  readonly element: HTMLElement;
  readonly session: Session;
  private readonly header: Header;
  private readonly editor: Editor;
  private readonly actions: Actions;
  private readonly notes: Notes;
  private isDisposed = false;

  constructor(host: Host, shown: Shown, memory: Memory) {
    const session = new Session(host, shown, () => this.render());
    const Chosen = { grid: GridEditor, model: ModelEditor, text: TextPreview }[
      kindOf(shown.preview)
    ];
    this.session = session;
    this.header = new Header(session);
    this.editor = new Chosen(session, memory);
    this.actions = new Actions(session, (action) => this.run(action));
    this.notes = new Notes(session, () => this.focus());
    const bar = html("div", { class: "bar toolbar" }, this.editor.tools, this.actions.element);
    const main = html("main", {}, this.editor.stage, this.notes.element);
    this.element = html("div", { class: "page" }, this.header.element, bar, main);
    this.element.dataset.language = shown.preview.language;
  }

  suits({ source, preview }: Shown): boolean {
    const now = this.session.preview;
    const isSamePuzzle = source === this.session.shown.source && preview.index === now.index;
    return isSamePuzzle && preview.language === now.language && kindOf(preview) === kindOf(now);
  }

  focus(): void {
    this.element.querySelector<HTMLElement>("main [tabindex]")?.focus({ preventScroll: true });
  }

  /** The keys that work wherever the focus is. Answers whether this was one. */
  type({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const { host, hint, preview } = this.session;
    const letter = key.toLowerCase();
    if (altKey) return false;
    if (ctrlKey || metaKey) {
      if (letter === "z" && !shiftKey) host.undo();
      else if (letter === "z" || letter === "y") host.redo();
      else return false;
      return true;
    }
    if (key === "Escape" && hint) this.session.closeHint();
    else if (letter === "h" && preview.offers.some(({ action }) => action === "hint"))
      this.run("hint");
    else return false;
    return true;
  }

  dispose(): void {
    this.isDisposed = true;
    this.editor.dispose();
  }

  private run(action: string): void {
    if (action === "start-over" && this.editor instanceof GridEditor) this.editor.pencil.clear();
    void this.session.run(action);
  }

  private render(): void {
    if (this.isDisposed) return;
    const { game, stale } = this.session.preview;
    const { classList } = this.element;
    classList.toggle("stale", stale);
    classList.toggle("game", Boolean(game));
    classList.toggle("solved", Boolean(game?.solved));
    this.header.render();
    this.actions.render();
    this.editor.render();
    this.notes.render(this.editor.advice());
  }
}
