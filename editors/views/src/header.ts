import { button, html, icon, iconButton, setText } from "./dom";
import type { Session } from "./session";

/** The title and status, with the buttons that lead to another puzzle or version. */
export class Header {
  readonly element: HTMLElement;
  private readonly title = html("h1");
  private readonly status = html("p", { id: "status" });
  private readonly page = html("span");
  private readonly pages = html("nav", { "aria-label": "Puzzles in this file" });
  private readonly history = html("div", { class: "history" });

  private readonly newGame = button("New Game", () => this.session.host.newGame());

  constructor(private readonly session: Session) {
    const { host } = session;
    const turn = (by: number) => {
      const { index, count } = session.preview;
      host.page((index + count + by) % count);
    };
    this.pages.append(
      iconButton("Previous", icon("previous"), () => turn(-1)),
      this.page,
      iconButton("Next", icon("next"), () => turn(1)),
    );
    this.history.append(
      iconButton("Undo", icon("undo"), () => host.undo()),
      iconButton("Redo", icon("redo"), () => host.redo()),
    );
    const words = html("div", { class: "words" }, this.title, this.status);
    this.element = html("header", {}, words, this.pages, this.history, this.newGame);
  }

  render(): void {
    const { title, status, index, count, game, version } = this.session.preview;
    setText(this.title, title ?? this.session.shown.name);
    setText(this.status, status);
    this.status.title = status;
    setText(this.page, `${index + 1} of ${count}`);
    this.pages.hidden = count < 2;
    this.newGame.hidden = !game;
    this.history.hidden = Boolean(game) || version === null;
  }
}
