/** The words beside the picture: a hint, the finish, what an action said, or what a cell is. */

import { isSame, nameOf } from "../scene";
import type { Session } from "../session";
import { capitalized, html, prose, setProse } from "../ui/dom";
import { FinishCard } from "./finish";
import { HintCard } from "./hint";

export class Notes {
  readonly element: HTMLElement;
  private readonly message = html("p", { id: "message", role: "status" });
  private readonly about = html("div", { id: "about", "aria-live": "polite" });
  private readonly hint: HintCard;
  private readonly finish: FinishCard;
  private said = "";

  constructor(
    private readonly session: Session,
    focusPicture: () => void,
  ) {
    this.hint = new HintCard(session, focusPicture);
    this.finish = new FinishCard(session);
    this.element = html(
      "footer",
      {},
      this.finish.element,
      this.message,
      this.hint.element,
      this.about,
    );
  }

  render(advice: string): void {
    const { hint, note, preview } = this.session;
    const isSolved = Boolean(preview.game?.solved) && !preview.stale;
    this.finish.render(isSolved);
    this.hint.render(isSolved ? null : hint);
    const reason = preview.status.endsWith(".") ? preview.status : `${preview.status}.`;
    const stale = `${reason} The picture is the last that could be read.`;
    const said = isSolved && note?.ok ? "" : (note?.message ?? "");
    setProse(this.message, preview.stale ? stale : said);
    this.message.className = preview.stale || note?.ok === false ? "warning" : "";
    this.about.hidden = isSolved || Boolean(hint) || preview.stale;

    const paragraphs = this.paragraphs(advice);
    if (JSON.stringify(paragraphs) === this.said) return;
    this.said = JSON.stringify(paragraphs);
    this.about.replaceChildren(
      ...paragraphs.map(({ kind, text }) => html("p", { class: kind }, ...prose(text))),
    );
  }

  /** The diagnostics of the cell that is looked at, or else the puzzle's first error. Then its hover. */
  private paragraphs(advice: string): { kind: string; text: string }[] {
    const { description, inspected, pointed, preview, note } = this.session;
    // The hint's card and Check's own answer say these better.
    const told = note?.message ? /-(hint|mistake)$/ : /-hint$/;
    const all = preview.faults.filter(({ code }) => !told.test(code));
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
    if (isAdviceWanted && paragraphs.length <= 1) {
      const about = preview.game ? "" : this.session.shown.language.about;
      paragraphs.push({ kind: "advice", text: `${about} ${advice}`.trim() });
    }
    return paragraphs;
  }
}
