/** The buttons of a puzzle's actions. Each keeps its place, so that the picture never shifts. */

import { button, html } from "./dom";
import { Menu } from "./menu";
import type { Offer } from "./protocol";
import type { Session } from "./session";

/** Each language's main actions, with labels that are shorter than their titles. */
const MAIN: Record<string, Record<string, string>> = {
  chest: { solve: "Solve", fill: "Fill" },
  ohno: { solve: "Solve", hint: "Hint", play: "Play" },
  vox: { solve: "Solve" },
};
const GAME = { hint: "Hint", "find-mistake": "Check", "start-over": "Start Over" };

export class Actions {
  readonly element = html("div", { class: "actions", role: "group", "aria-label": "Actions" });
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly menu: Menu;
  private isGame: boolean | undefined;

  constructor(
    private readonly session: Session,
    private readonly run: (action: string) => void,
  ) {
    this.menu = new Menu(() => this.others(), run);
  }

  render(): void {
    const { offers, game, stale } = this.session.preview;
    if (this.isGame !== Boolean(game)) this.build(Boolean(game));
    // A binary model cannot be changed, so it offers nothing.
    this.element.hidden = this.session.preview.version === null;
    for (const [action, element] of this.buttons) {
      const offer = stale ? undefined : offers.find((it) => it.action === action);
      element.ariaDisabled = `${!offer}`;
      element.title = offer?.title ?? "";
    }
    this.menu.button.disabled = stale || this.others().length === 0;
  }

  private others(): Offer[] {
    return this.session.preview.offers.filter(({ action }) => !this.buttons.has(action));
  }

  private build(isGame: boolean): void {
    const { host, preview } = this.session;
    this.isGame = isGame;
    this.buttons.clear();
    for (const [action, label] of Object.entries(isGame ? GAME : (MAIN[preview.language] ?? {}))) {
      this.buttons.set(
        action,
        button(label, () => this.run(action)),
      );
    }
    const row = [...this.buttons.values()];
    if (isGame) {
      row.splice(
        1,
        0,
        button("Undo", () => host.undo()),
      );
    }
    this.element.replaceChildren(...row, this.menu.button, this.menu.list);
  }
}
