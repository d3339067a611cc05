/** What a puzzle is, what its symbols mean, and its rules with a small picture each. */

import { pictureOf } from "../drawing";
import { swatch } from "../grid/shapes";
import type { Language } from "../hosting/catalog";
import { openDialog } from "../ui/dialog";
import { button, capitalized, html, prose } from "../ui/dom";

export const HOW_TO_PLAY = "How to play";

export function rulesOf({ howTo }: Language): HTMLElement {
  const rules = howTo.map(({ text, svg }) =>
    html("li", {}, html("p", {}, ...prose(text)), svg ? pictureOf(svg) : ""),
  );
  return html("ul", { class: "rules" }, ...rules);
}

/** A player has no need to hear of Solve. */
export function showGuide(language: Language, isGame: boolean): void {
  const symbols = language.legend.map((it) => html("li", {}, swatch(it), capitalized(it.name)));
  const close = button("Close", () => dialog.close());
  close.className = "primary";
  const dialog = openDialog(
    isGame ? HOW_TO_PLAY : language.heading,
    ...(isGame ? [] : [html("p", {}, ...prose(language.about))]),
    rulesOf(language),
    html("ul", { class: "legend", "aria-label": "Legend" }, ...symbols),
    html("div", { class: "actions" }, close),
  );
  // The focus went to the button, which may be far below the first rule.
  dialog.scrollTop = 0;
}
