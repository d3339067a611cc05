/** Messages, one at a time, at the foot of the page. */

import { reasonOf } from "puzzle-lsp-views/hosting/reason";
import { button, html, icon, iconButton, prose } from "puzzle-lsp-views/ui/dom";

const MS_PER_CHARACTER = 60;
const MIN_MS = 5000;

interface Manner {
  /** A warning stays until the user goes on to something else. */
  isWarning?: boolean;
  /** It stays until it is dismissed. */
  isLasting?: boolean;
  offer?: { label: string; take(): void };
}

export const toasts = html("div", { id: "toasts", role: "alert" });

/** Returns what takes the message away. */
export function tell(text: string, { isWarning, isLasting, offer }: Manner = {}): () => void {
  const toast = html("div", { class: "toast" }, html("p", {}, ...prose(text)));
  toast.classList.toggle("warning", Boolean(isWarning));
  toast.classList.toggle("lasting", Boolean(isLasting));
  const dismiss = () => toast.remove();
  if (offer) {
    const take = () => {
      dismiss();
      offer.take();
    };
    toast.append(button(offer.label, take));
  }
  toast.append(iconButton("Dismiss", icon("close"), dismiss));
  toasts.replaceChildren(toast);
  if (!isWarning && !isLasting)
    setTimeout(dismiss, Math.max(MIN_MS, text.length * MS_PER_CHARACTER));
  return dismiss;
}

export function tellFailure(error: unknown): void {
  tell(reasonOf(error), { isWarning: true });
}

export function clearWarning(): void {
  toasts.querySelector(".warning:not(.lasting)")?.remove();
}
