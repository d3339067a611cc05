import { showModal } from "./dialog";
import { button, html, icon, prose } from "./dom";

export interface Item {
  label: string;
  run(): unknown;
  isDisabled?: boolean;
  /** The users' own words, in which a backtick means nothing. */
  isVerbatim?: boolean;
  /** Names the tick that follows the label. */
  tick?: string;
}

const MARGIN = 8;

/** Opens a menu below `anchor`, or as near to there as it fits. A click outside only closes it. */
export function openMenu(groups: Item[][], anchor: { left: number; bottom: number }): void {
  const list = html("div", { role: "menu" });
  const menu = html("dialog", { class: "menu" }, list);
  for (const group of groups.filter(({ length }) => length > 0)) {
    if (list.hasChildNodes()) list.append(html("hr"));
    list.append(...group.map((item) => buttonOf(item, menu)));
  }
  menu.onclick = ({ target }) => {
    if (target === menu) menu.close();
  };
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...list.querySelectorAll("button")];
    items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
  };
  showModal(menu);
  const fitted = (wanted: number, room: number) =>
    `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
  menu.style.left = fitted(anchor.left, innerWidth - menu.offsetWidth);
  menu.style.top = fitted(anchor.bottom + 4, innerHeight - menu.offsetHeight);
}

/** Makes a button open a menu. */
export function withMenu(
  element: HTMLButtonElement,
  groups: () => Item[][] | Promise<Item[][]>,
): HTMLButtonElement {
  element.ariaHasPopup = "menu";
  element.onclick = async () => {
    const items = await groups();
    // A second click may have come while the items were fetched.
    if (!document.querySelector(".menu[open]")) openMenu(items, element.getBoundingClientRect());
  };
  return element;
}

function buttonOf(item: Item, menu: HTMLDialogElement): HTMLButtonElement {
  const { label, run, isDisabled, isVerbatim, tick } = item;
  const element = button("", () => {
    menu.close();
    run();
  });
  element.role = "menuitem";
  element.ariaDisabled = `${Boolean(isDisabled)}`;
  element.append(html("span", {}, ...(isVerbatim ? [label] : prose(label))));
  if (tick) element.append(html("span", { role: "img", "aria-label": tick }, icon("check")));
  return element;
}
