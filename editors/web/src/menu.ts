import { button, html } from "puzzle-lsp-views/dom";

export interface Item {
  label: string;
  run(): unknown;
}

const MARGIN = 8;

/** Opens a menu below `anchor`, or as near to there as it fits. */
export function openMenu(groups: Item[][], anchor: { left: number; bottom: number }): void {
  const menu = html("div", { class: "menu", role: "menu", popover: "auto" });
  const items: HTMLButtonElement[] = [];
  for (const group of groups.filter(({ length }) => length > 0)) {
    if (items.length > 0) menu.append(html("hr"));
    for (const { label, run } of group) {
      const item = button(label, () => {
        menu.hidePopover();
        run();
      });
      item.role = "menuitem";
      item.autofocus = items.length === 0;
      items.push(item);
      menu.append(item);
    }
  }
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
  };
  menu.addEventListener("toggle", (event) => {
    if ((event as ToggleEvent).newState === "closed") menu.remove();
  });
  document.body.append(menu);
  menu.style.setProperty("--top", `${MARGIN}px`);
  menu.showPopover();
  const fitted = (wanted: number, room: number) =>
    `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
  menu.style.left = fitted(anchor.left, innerWidth - menu.offsetWidth);
  menu.style.setProperty("--top", fitted(anchor.bottom + 4, innerHeight - menu.offsetHeight));
}
