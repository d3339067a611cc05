import type { UndoOrRedo } from "../session";
import { html, icon, iconButton } from "../ui/dom";

export class HistoryButtons {
  private readonly undo = iconButton("Undo", icon("undo"), () => this.onPress("undo"));
  private readonly redo = iconButton("Redo", icon("redo"), () => this.onPress("redo"));
  readonly element = html("div", { class: "history" }, this.undo, this.redo);

  constructor(private readonly onPress: (command: UndoOrRedo) => void) {}

  render(isPossible: (command: UndoOrRedo) => boolean): void {
    this.undo.ariaDisabled = `${!isPossible("undo")}`;
    this.redo.ariaDisabled = `${!isPossible("redo")}`;
  }
}
