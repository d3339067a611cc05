import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { html, prose } from "puzzle-lsp-views/ui/dom";
import type { Hover, MarkupContent } from "vscode-languageserver-protocol";
import type { TextDocument } from "./document";
import { positionAt, spanOf } from "./positions";

export function hover(document: TextDocument): Extension {
  return hoverTooltip(
    async ({ state: { doc } }, offset, side) => {
      const line = doc.lineAt(offset);
      const at = side < 0 ? offset - 1 : offset;
      if (at < line.from || at >= line.to) return null;
      const found = await document.ask<Hover>("textDocument/hover", {
        position: positionAt(doc, at),
      });
      if (!found) return null;
      const { from, to } = found.range ? spanOf(doc, found.range) : { from: at, to: at + 1 };
      return {
        pos: from,
        end: to,
        create: () => ({ dom: render(found.contents as MarkupContent) }),
      };
    },
    { hideOnChange: true },
  );
}

/** The server's Markdown has only paragraphs, code in them, and a drawing at the end. */
function render({ value }: MarkupContent): HTMLElement {
  const [words = "", drawing] = value.split("```text\n");
  const element = html("div", { class: "hover" });
  for (const paragraph of words.split("\n\n").filter(Boolean)) {
    element.append(html("p", {}, ...prose(paragraph)));
  }
  if (drawing) element.append(html("pre", {}, drawing.replace(/\n```$/, "")));
  return element;
}
