import { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { html, prose } from "puzzle-lsp-views/ui/dom";
import type { Diagnostic } from "vscode-languageserver-protocol";
import type { TextDocument } from "./document";
import { spanOf } from "./positions";

const SEVERITIES = ["error", "warning", "info", "hint"] as const;

export function showDiagnostics(
  document: TextDocument,
  diagnostics: Diagnostic[],
  offerFixes: () => void,
): void {
  const apply = (view: EditorView, from: number) => {
    view.dispatch({ selection: { anchor: from } });
    offerFixes();
  };
  const marks = diagnostics.map(({ range, severity = 1, message, code }) => ({
    ...spanOf(document.state.doc, range),
    severity: SEVERITIES[severity - 1] ?? "error",
    message: `${message}`,
    renderMessage: () => html("span", {}, ...prose(`${message}`)),
    source: `${code}`,
    actions: [{ name: "Quick fix…", apply }],
  }));
  document.update(setDiagnostics(document.state, marks));
}

/** Moves the cursor to the nearest diagnostic, unless it is on one. Answers that one's message. */
export function goToNearestDiagnostic({ view }: TextDocument): string | undefined {
  const { head } = view.state.selection.main;
  let nearest: { distance: number; from: number; message: string } | undefined;
  forEachDiagnostic(view.state, ({ message, severity }, from, to) => {
    const distance = Math.max(0, from - head, head - to);
    if (severity === "hint" || (nearest && nearest.distance <= distance)) return;
    nearest = { distance, from, message };
  });
  if (nearest?.distance)
    view.dispatch({ selection: { anchor: nearest.from }, scrollIntoView: true });
  return nearest?.message;
}
