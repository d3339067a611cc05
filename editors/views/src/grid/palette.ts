/** The brushes of a room or board. */

import type { Language } from "../hosting/catalog";
import { html, icon, iconButton } from "../ui/dom";
import { Toggles } from "../ui/toggles";
import { plainLook, swatch } from "./shapes";

const SELECT = "select";
const NUMBER = "number";

export class Brushes {
  readonly element: HTMLElement;
  private readonly toggles: Toggles<string>;
  private readonly number = html("input", { type: "number", min: 1, value: 1 });

  constructor(language: Language) {
    const { palette, number } = language;
    const toggles = new Toggles("Palette", palette[1]?.value ?? SELECT);
    this.toggles = toggles;
    this.element = toggles.element;
    toggles.add(SELECT, (choose) => iconButton("Select", icon("select"), choose));
    for (const brush of palette) {
      toggles.add(brush.value, (choose) => {
        const button = iconButton(brush.name, swatch(brush), choose);
        button.title = `${brush.name} (type ${brush.value})`;
        return button;
      });
    }
    if (!number) return;
    toggles.add(NUMBER, (choose) => {
      const picture = () => swatch(plainLook(language, this.digits()));
      const button = iconButton(number.name, picture(), choose);
      this.number.oninput = () => {
        button.replaceChildren(picture());
        choose();
      };
      return button;
    });
    this.number.ariaLabel = "Number to paint";
    this.element.append(this.number);
  }

  /** The symbol that a click paints, or `null` if it only moves the cursor. */
  get value(): string | null {
    const { chosen } = this.toggles;
    if (chosen === SELECT) return null;
    return chosen === NUMBER ? this.digits() : chosen;
  }

  private digits(): string {
    return `${Math.min(999, Math.max(1, Math.trunc(this.number.valueAsNumber) || 1))}`;
  }
}
