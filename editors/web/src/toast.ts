/** Messages, one at a time, at the foot of the page. */

import { button, html, icon, iconButton } from "puzzle-lsp-views/dom";
import { reasonOf } from "puzzle-lsp-views/hosting/reason";

const MS_PER_CHARACTER = 60;
const SHORTEST_MS = 5000;

interface Manner {
  /** A warning stays until it is dismissed. So does a message with an offer. */
  isWarning?: boolean;
  offer?: { label: string; take(): void };
}

export const toasts = html("div", { id: "toasts", role: "alert" });

/** Returns what takes the message away. */
export function tell(text: string, { isWarning, offer }: Manner = {}): () => void {
  const toast = html("div", { class: isWarning ? "toast warning" : "toast" }, html("p", {}, text));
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
  if (!isWarning && !offer)
    setTimeout(dismiss, Math.max(SHORTEST_MS, text.length * MS_PER_CHARACTER));
  return dismiss;
}

export function tellFailure(error: unknown): void {
  tell(reasonOf(error), { isWarning: true });
}
