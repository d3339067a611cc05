/** The buttons of a puzzle's actions. Each keeps its place, so that the picture never shifts. */

import type { AvailableAction } from "../protocol";
import type { Session, Shown } from "../session";
import { confirm } from "../ui/dialog";
import { button, html, icon, iconButton } from "../ui/dom";
import { type Item, withMenu } from "../ui/menu";

/** A game's buttons, by their actions. */
const GAME = { hint: "Hint", "find-mistake": "Check", "start-over": "Start Over" };

/** The actions that show a game's answer, with what else they do. */
const SPOILERS: Record<string, string> = {
  solve: "This fills in every cell, and so ends the game.",
  "stop-playing": "This takes back your moves, and opens the puzzle with its answer drawn in.",
};

export class Actions {
  readonly element = html("div", { class: "actions", role: "group", "aria-label": "Actions" });
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly more = withMenu(iconButton("More", icon("more")), () => this.menu());
  private built = "";

  constructor(private readonly session: Session) {}

  render(): void {
    const { shown } = this.session;
    const { offers, stale, version } = shown.preview;
    this.build(labelsFor(shown));
    // A binary model cannot be changed, so it offers nothing.
    this.element.hidden = version === null;
    for (const [action, element] of this.buttons) {
      const offer = stale ? undefined : offers.find((it) => it.action === action);
      element.ariaDisabled = `${!offer}`;
      element.title = shown.language.actions.find(({ id }) => id === action)?.description ?? "";
    }
    this.more.disabled = stale || this.others().length === 0;
  }

  async run(action: string, step?: number): Promise<void> {
    const { session } = this;
    const { game } = session.preview;
    const warning = game && !game.solved && SPOILERS[action];
    if (warning && !(await confirm("Show the answer?", warning, "Show the Answer"))) return;
    if (this.lacksCell(action)) session.tell({ ok: false, message: "Select a cell first." });
    else await session.run(action, step);
  }

  private lacksCell(action: string): boolean {
    const { cursor, shown } = this.session;
    return !cursor && shown.language.actions.find(({ id }) => id === action)?.group === "edit";
  }

  private others(): AvailableAction[] {
    return this.session.preview.offers.filter(({ action }) => !this.buttons.has(action));
  }

  private menu(): Item[][] {
    const groups = new Map<string, Item[]>();
    for (const { action, title, group } of this.others()) {
      const item = {
        label: title,
        run: () => this.run(action),
        isDisabled: this.lacksCell(action),
      };
      groups.set(group, [...(groups.get(group) ?? []), item]);
    }
    return [...groups.values()];
  }

  private build(labels: Record<string, string>): void {
    if (this.built === JSON.stringify(labels)) return;
    this.built = JSON.stringify(labels);
    this.buttons.clear();
    for (const [action, label] of Object.entries(labels)) {
      const element = button(label, () => void this.run(action));
      this.buttons.set(action, element);
    }
    this.element.replaceChildren(...this.buttons.values(), this.more);
  }
}

function labelsFor({ preview, language }: Shown): Record<string, string> {
  const imported = preview.offers.find(({ action }) => action === "import");
  if (imported) return { import: imported.title };
  if (preview.game) return GAME;
  return Object.fromEntries(
    language.actions.flatMap(({ id, button }) => (button ? [[id, button]] : [])),
  );
}
