import type { Hint } from "../protocol";
import type { Session } from "../session";
import { button, html, icon, iconButton, setText } from "../ui/dom";

/** A hint, one step at a time. */
export class HintCard {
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
