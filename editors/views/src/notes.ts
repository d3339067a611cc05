/** The words beside the picture: a hint, the finish, what an action said, or what a cell is. */

import { button, capitalized, html, icon, iconButton, setText } from "./dom";
import type { Hint } from "./protocol";
import { isSame, nameOf } from "./scene";
import type { Session } from "./session";

export class Notes {
  readonly element: HTMLElement;
  private readonly message = html("p", { id: "message", role: "status" });
  private readonly about = html("div", { id: "about", "aria-live": "polite" });
  private readonly hint: HintCard;
  private readonly finish: HTMLElement;
  private said = "";

  constructor(
    private readonly session: Session,
    focusPicture: () => void,
  ) {
    this.hint = new HintCard(session, focusPicture);
    const again = button("Play Another", () => session.host.newGame());
    again.className = "primary";
    const words = html(
      "div",
      {},
      html("h2", {}, "Solved!"),
      "Every number sees just what it should.",
    );
    this.finish = html("section", { id: "finish", class: "card", role: "alert" });
    this.finish.append(icon("check"), words, again);
    this.element = html("footer", {}, this.finish, this.message, this.hint.element, this.about);
  }

  render(advice: string): void {
    const { hint, note, preview } = this.session;
    const isSolved = Boolean(preview.game?.solved) && !preview.stale;
    this.finish.hidden = !isSolved;
    this.hint.render(isSolved ? null : hint);
    const stale = `${preview.status} The picture is the last that could be read.`;
    const said = isSolved && note?.ok ? "" : (note?.message ?? "");
    setText(this.message, preview.stale ? stale : said);
    this.message.className = preview.stale || note?.ok === false ? "warning" : "";
    this.about.hidden = isSolved || Boolean(hint) || preview.stale;

    const paragraphs = this.paragraphs(advice);
    if (JSON.stringify(paragraphs) === this.said) return;
    this.said = JSON.stringify(paragraphs);
    this.about.replaceChildren(
      ...paragraphs.map(({ kind, text }) => html("p", { class: kind }, text)),
    );
  }

  /** The faults of the cell that is looked at, or else the puzzle's first error. Then its hover. */
  private paragraphs(advice: string): { kind: string; text: string }[] {
    const { description, inspected, pointed, preview, note } = this.session;
    // The hint's card and Check's own answer say these better.
    const told = note?.message ? ["ohno-hint", "ohno-mistake"] : ["ohno-hint"];
    const all = preview.faults.filter(({ code }) => !told.includes(code));
    const here = all.filter(({ cells }) => cells.some((cell) => isSame(cell, inspected)));
    const paragraphs = here.map(({ severity, message }) => ({
      kind: `${severity}`,
      text: capitalized(message),
    }));
    const error = all.find(({ severity }) => severity === "error");
    if (error && here.length === 0) {
      const place = error.cells[0] ? `${nameOf(error.cells[0])}: ` : "";
      paragraphs.push({ kind: "error", text: capitalized(place + error.message) });
    }
    for (const text of description?.is.paragraphs ?? []) {
      if (text !== preview.status) paragraphs.push({ kind: "", text });
    }
    const isAdviceWanted = !this.session.hasPainted && !pointed && !note?.message;
    if (isAdviceWanted && paragraphs.length <= 1) paragraphs.push({ kind: "advice", text: advice });
    return paragraphs;
  }
}

class HintCard {
  readonly element = html("section", { id: "hint", class: "card", "aria-label": "Hint" });
  private readonly heading = html("h2");
  private readonly text = html("p", { "aria-live": "polite" });
  private readonly back = button("Back", () => void this.walk(-1));
  private readonly next = button("Next", () => void this.walk(1));
  /** The step that was last asked for, so that quick clicks each count. */
  private wanted: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly focusPicture: () => void,
  ) {
    this.next.className = "primary";
    const close = iconButton("Close the hint", icon("close"), () => {
      session.closeHint();
      focusPicture();
    });
    this.element.append(html("div", { class: "bar" }, this.heading, this.back, this.next, close));
    this.element.append(this.text);
  }

  render(hint: Hint | null): void {
    this.element.hidden = !hint;
    if (!hint) return;
    const { index, count, step } = hint;
    const stage = { look: "Where to look", move: "The move" }[step.kind] ?? "Why";
    setText(this.heading, `${stage} · ${index + 1} of ${count}`);
    setText(this.text, (step.kind === "move" && this.session.reasons) || step.text);
    this.back.ariaDisabled = `${index === 0}`;
    setText(this.next, index + 1 < count ? "Next" : "Apply");
  }

  private async walk(by: number): Promise<void> {
    const { session } = this;
    const { hint } = session;
    if (!hint) return;
    const step = (this.wanted ?? hint.index) + by;
    // Only a player who has seen the move can make it.
    if (step === hint.count && this.wanted === undefined) {
      this.focusPicture();
      await session.run("apply-hint");
      // Its message is the hint that has just been read.
      if (session.note?.ok) session.closeHint();
      return;
    }
    if (step < 0 || step >= hint.count) return;
    this.wanted = step;
    await session.run("hint", step);
    if (this.wanted === step) this.wanted = undefined;
  }
}
