import { button, html } from "puzzle-lsp-views/dom";
import type { Options, Parameter, Starter } from "puzzle-lsp-views/hosting/catalog";
import { canonicalOption } from "puzzle-lsp-views/hosting/catalog";

const OTHER = "";

function openDialog(title: string, ...content: HTMLElement[]): HTMLDialogElement {
  const dialog = html("dialog", { "aria-label": title }, html("h2", {}, title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Shows a text to read or to copy. */
export function showText(title: string, text: string): HTMLTextAreaElement {
  const area = html("textarea", { readonly: "", rows: 12, "aria-label": title }, text);
  const close = button("Close", () => dialog.close());
  const dialog = openDialog(title, area, html("div", { class: "actions" }, close));
  return area;
}

/** `check` says what is wrong with the options, if anything. */
export function askForOptions(
  { title, parameters }: Starter,
  check: (options: Options) => Promise<string | null>,
): Promise<Options | undefined> {
  const fields = parameters.map((parameter) => new Field(parameter));
  const problem = html("p", { class: "problem", role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const start = html("button", { class: "primary" }, "Start");
  const form = html(
    "form",
    {},
    ...fields.map(({ element }) => element),
    problem,
    html("div", { class: "actions" }, cancel, start),
  );
  const dialog = openDialog(title.replace(/…$/, ""), form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(undefined));
    form.onsubmit = async (event) => {
      event.preventDefault();
      const options = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
      problem.textContent = await check(options);
      if (problem.textContent) return;
      resolve(options);
      dialog.close();
    };
  });
}

class Field {
  readonly name: string;
  readonly element: HTMLElement;
  private readonly choice = html("select");
  private readonly typed = html("input", { type: "text", hidden: "" });

  constructor({ name, title, advice, choices, default: usual }: Parameter) {
    const { choice, typed } = this;
    this.name = name;
    for (const { value, label, description } of choices) {
      choice.add(
        new Option(description ? `${label}: ${description}` : label, value, false, value === usual),
      );
    }
    if (advice) choice.add(new Option(`Another ${name}…`, OTHER));
    typed.placeholder = typed.ariaLabel = advice ?? "";
    choice.onchange = () => {
      typed.required = choice.value === OTHER;
      typed.hidden = !typed.required;
      typed.focus();
    };
    this.element = html("div", { class: "field" }, html("label", {}, title, choice), typed);
  }

  get value(): string {
    return this.choice.value === OTHER ? canonicalOption(this.typed.value) : this.choice.value;
  }
}
