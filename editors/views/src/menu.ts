import { button, html, icon, iconButton } from "./dom";
import type { Offer } from "./protocol";

/** The actions that have no button of their own. */
export class Menu {
  readonly button = iconButton("More", icon("more"), () => {});
  readonly list = html("div", { class: "menu", role: "menu", popover: "auto" });

  constructor(offers: () => Offer[], run: (action: string) => void) {
    const { list } = this;
    this.button.ariaHasPopup = "menu";
    this.button.popoverTargetElement = list;
    list.addEventListener("beforetoggle", (event) => {
      if ((event as ToggleEvent).newState === "open") this.fill(offers(), run);
    });
    list.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const items = [...list.querySelectorAll("button")];
      const current = items.indexOf(event.target as HTMLButtonElement);
      items.at((current + step) % items.length)?.focus();
    };
  }

  private fill(offers: Offer[], run: (action: string) => void): void {
    const { list } = this;
    list.replaceChildren();
    for (const group of new Set(offers.map((offer) => offer.group))) {
      if (list.hasChildNodes()) list.append(html("hr"));
      for (const { action, title } of offers.filter((offer) => offer.group === group)) {
        const item = button(title, () => {
          list.hidePopover();
          run(action);
        });
        item.role = "menuitem";
        item.autofocus = !list.hasChildNodes();
        list.append(item);
      }
    }
    const { bottom, right } = this.button.getBoundingClientRect();
    list.style.setProperty("--top", `${bottom + 4}px`);
    list.style.right = `${document.documentElement.clientWidth - right}px`;
  }
}
