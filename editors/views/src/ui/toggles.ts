import { html } from "./dom";

/** A row of buttons of which one is pressed. */
export class Toggles<T> {
  readonly element: HTMLElement;
  private readonly buttons = new Map<T, HTMLButtonElement>();

  constructor(
    name: string,
    public chosen: T,
    private readonly onChoose: (choice: T) => void = () => {},
  ) {
    this.element = html("div", { class: "toggles", role: "group", "aria-label": name });
  }

  add(choice: T, make: (onClick: () => void) => HTMLButtonElement): void {
    const button = make(() => this.choose(choice));
    button.ariaPressed = `${choice === this.chosen}`;
    this.buttons.set(choice, button);
    this.element.append(button);
  }

  private choose(choice: T): void {
    this.chosen = choice;
    for (const [each, button] of this.buttons) button.ariaPressed = `${each === choice}`;
    this.onChoose(choice);
  }
}
