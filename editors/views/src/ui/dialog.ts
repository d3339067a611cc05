import { button, html } from "./dom";

/** Shows a dialog until it is closed. Whatever is behind it takes no click and no key. */
export function showModal(dialog: HTMLDialogElement): void {
  dialog.classList.add("puzzle-controls");
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export function openDialog(title: string, ...content: HTMLElement[]): HTMLDialogElement {
  const dialog = html("dialog", { "aria-label": title }, html("h2", {}, title), ...content);
  showModal(dialog);
  return dialog;
}

/** Answers whether the user pressed the button named `label`. */
export function confirm(title: string, text: string, label: string): Promise<boolean> {
  const cancel = button("Cancel", () => dialog.close());
  const agree = button(label, () => dialog.close(label));
  agree.className = "primary";
  const buttons = html("div", { class: "actions" }, cancel, agree);
  const dialog = openDialog(title, html("p", {}, text), buttons);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === label));
  });
}
