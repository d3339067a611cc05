import type { Entry } from "../hosting/channel";
import type { Session } from "../session";
import { button, capitalized, html, icon, setText } from "../ui/dom";

/** What a solved game leads to: the next of its pack, or another like it. */
export class FinishCard {
  readonly element = html("section", { id: "finish", class: "card", role: "alert" });
  private readonly text = html("p");
  private readonly onward = button("", () => void this.goOn());
  private readonly pack = html("div", { class: "pack", role: "group", "aria-label": "Games" });
  private next: Entry | undefined;
  private isShown = false;

  constructor(private readonly session: Session) {
    this.onward.className = "primary";
    const words = html("div", {}, html("h2", {}, "Solved!"), this.text);
    this.element.append(icon("check"), words, this.onward, this.pack);
    this.element.hidden = true;
  }

  render(isSolved: boolean): void {
    if (isSolved && !this.isShown) void this.fill();
    if (!isSolved) this.element.hidden = true;
    this.isShown = isSolved;
  }

  private async fill(): Promise<void> {
    const { host, preview, shown } = this.session;
    const games = (await host.call({ name: "list" })).filter(({ game }) => game);
    const open = games.filter(({ game }) => !game?.solved);
    this.next = open.find(({ index }) => index > preview.index) ?? open[0];
    setText(this.onward, this.next ? `Next ${capitalized(shown.language.noun)}` : "Play Another");
    const isPack = games.length > 1;
    setText(this.text, isPack ? `${games.length - open.length} of ${games.length} done` : "");
    this.pack.replaceChildren(...games.map((entry) => this.chip(entry)));
    this.pack.hidden = !isPack;
    this.element.hidden = !this.isShown;
  }

  private chip({ index, title, game }: Entry): HTMLElement {
    const chip = button(
      `${index + 1}`,
      () => void this.session.host.call({ name: "page", to: { index } }),
    );
    chip.title = title ?? "";
    if (game?.solved) {
      chip.className = "done";
      chip.ariaLabel = `${index + 1}, solved`;
    }
    return chip;
  }

  private async goOn(): Promise<void> {
    const { session, next, onward } = this;
    if (next) return void session.host.call({ name: "page", to: { index: next.index } });
    onward.ariaDisabled = "true";
    session.tell(await session.host.call({ name: "playAnother" }));
    onward.ariaDisabled = "false";
  }
}
