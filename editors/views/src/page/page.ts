import { TextPreview } from "../drawing";
import type { Editor } from "../editor";
import { GridEditor } from "../grid/editor";
import type { Host } from "../host";
import { ModelEditor } from "../model/editor";
import type { Preview } from "../protocol";
import { Session, type Shown } from "../session";
import { html } from "../ui/dom";
import { Actions } from "./actions";
import { HistoryButtons } from "./history";
import { Notes } from "./notes";

/** The tool bar, picture and notes of one puzzle. Its strokes and notes never show on the next. */
export class Page {
  readonly parts: HTMLElement[];
  readonly session: Session;
  readonly actions: Actions;
  private readonly history: HistoryButtons;
  private readonly editor: Editor;
  private readonly notes: Notes;
  private isDisposed = false;

  constructor(host: Host, shown: Shown) {
    const session = new Session(host, shown, () => this.render());
    const Chosen = editorFor(shown.preview);
    this.session = session;
    this.editor = new Chosen(session);
    this.history = new HistoryButtons((command) => void session.undoOrRedo(command));
    this.actions = new Actions(session);
    this.notes = new Notes(session, () => this.focus());
    this.editor.tools.append(this.history.element);
    this.parts = [
      html("div", { class: "bar toolbar" }, this.editor.tools, this.actions.element),
      html("main", {}, this.editor.stage, this.notes.element),
    ];
  }

  suits({ source, preview }: Shown): boolean {
    const now = this.session.preview;
    const isSamePuzzle = source === this.session.shown.source && preview.index === now.index;
    return (
      isSamePuzzle && preview.language === now.language && editorFor(preview) === editorFor(now)
    );
  }

  focus(): void {
    const { stage } = this.editor;
    (stage.querySelector<HTMLElement>("[tabindex]") ?? stage).focus({ preventScroll: true });
  }

  dispose(): void {
    this.isDisposed = true;
    this.editor.dispose();
  }

  private render(): void {
    if (this.isDisposed) return;
    const { session } = this;
    // A player has them within reach of the board, and an author in the header.
    this.history.element.hidden = !session.preview.game;
    this.history.render((command) => session.canUndoOrRedo(command));
    this.actions.render();
    this.editor.render();
    this.notes.render(this.editor.advice());
  }
}

function editorFor({ scene, grid, lines }: Preview): new (session: Session) => Editor {
  if (scene) return scene.kind === "grid" ? GridEditor : ModelEditor;
  return !grid && lines.length > 0 ? ModelEditor : TextPreview;
}
