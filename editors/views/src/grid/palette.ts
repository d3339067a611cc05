/** The brushes of a room or board. */

import { capitalized, html, icon, iconButton } from "../dom";
import type { Shown } from "../host";
import { Toggles } from "../toggles";
import { swatch } from "./art";

const SELECT = "select";
const NUMBER = "number";

export class Brushes {
  readonly element: HTMLElement;
  private readonly toggles: Toggles<string>;
  private readonly number = html("input", { type: "number", min: 1, value: 1 });

  constructor({ palette, takesNumbers, preview: { language } }: Shown) {
    const toggles = new Toggles("Palette", palette[1]?.value ?? SELECT);
    this.toggles = toggles;
    this.element = toggles.element;
    toggles.add(SELECT, (choose) => iconButton("Select", icon("select"), choose));
    for (const { value, name } of palette) {
      toggles.add(value, (choose) => {
        const brush = iconButton(capitalized(name), swatch(language, value), choose);
        brush.title = `${capitalized(name)} (type ${value})`;
        return brush;
      });
    }
    if (!takesNumbers) return;
    toggles.add(NUMBER, (choose) => {
      const brush = iconButton("Clue", swatch(language, this.clue()), choose);
      this.number.oninput = () => {
        brush.replaceChildren(swatch(language, this.clue()));
        choose();
      };
      return brush;
    });
    this.number.ariaLabel = "Number of the clue";
    this.element.append(this.number);
  }

  /** The symbol that a click paints, or `null` if it only moves the cursor. */
  get value(): string | null {
    const { chosen } = this.toggles;
    if (chosen === SELECT) return null;
    return chosen === NUMBER ? this.clue() : chosen;
  }

  private clue(): string {
    return `${Math.min(999, Math.max(1, Math.trunc(this.number.valueAsNumber) || 1))}`;
  }
}
