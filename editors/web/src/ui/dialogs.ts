import type { Options, Parameter, Starter } from "puzzle-lsp-views/hosting/catalog";
import { canonicalOption } from "puzzle-lsp-views/hosting/catalog";
import { openDialog } from "puzzle-lsp-views/ui/dialog";
import { button, html, setProse } from "puzzle-lsp-views/ui/dom";

const OTHER = "";

/** Shows a text to read or to copy. */
export function showText(title: string, text: string): HTMLTextAreaElement {
  const area = html("textarea", { readonly: "", rows: 12, "aria-label": title }, text);
  const close = button("Close", () => dialog.close());
  const dialog = openDialog(title, area, html("div", { class: "actions" }, close));
  return area;
}

/** Says what is wrong with a value, if anything. */
type Check<T> = (value: T) => Promise<string | null> | string | null;

export async function askForOptions(
  { title, parameters }: Starter,
  check: Check<Options>,
): Promise<Options | undefined> {
  if (parameters.length === 0) return {};
  const fields = parameters.map((parameter) => new Field(parameter));
  const read = () => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  const elements = fields.map(({ element }) => element);
  return ask({ title: title.replace(/…$/, ""), label: "Start", elements, read, check });
}

export function askForName(name: string, check: Check<string>): Promise<string | undefined> {
  const input = html("input", { type: "text", value: name, required: "", spellcheck: "false" });
  const elements = [html("label", { class: "field" }, "Name", input)];
  const read = () => input.value.trim();
  const answer = ask({ title: `Rename ${name}`, label: "Rename", elements, read, check });
  input.setSelectionRange(0, name.lastIndexOf("."));
  return answer;
}

interface Form<T> {
  title: string;
  label: string;
  elements: HTMLElement[];
  read(): T;
  check: Check<T>;
}

function ask<T>({ title, label, elements, read, check }: Form<T>): Promise<T | undefined> {
  const problem = html("p", { class: "problem", role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const submit = html("button", { class: "primary" }, label);
  const buttons = html("div", { class: "actions" }, cancel, submit);
  const form = html("form", {}, ...elements, problem, buttons);
  const dialog = openDialog(title, form);
  form.oninput = () => problem.replaceChildren();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(undefined));
    form.onsubmit = async (event) => {
      event.preventDefault();
      const value = read();
      const wrong = await check(value);
      if (wrong) return setProse(problem, wrong);
      resolve(value);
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
