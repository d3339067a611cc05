import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Diagnostic } from "vscode-languageserver-protocol";
import type { TextDocument } from "./document";
import { spanOf } from "./positions";

const SEVERITIES = ["error", "warning", "info", "hint"] as const;

export function showDiagnostics(
  { view }: TextDocument,
  diagnostics: Diagnostic[],
  offerFixes: () => void,
): void {
  const apply = (_: EditorView, from: number) => {
    view.dispatch({ selection: { anchor: from } });
    offerFixes();
  };
  const marks = diagnostics.map(({ range, severity = 1, message, code }) => ({
    ...spanOf(view.state.doc, range),
    severity: SEVERITIES[severity - 1] ?? "error",
    message: `${message}`,
    source: `${code}`,
    actions: [{ name: "Quick fix…", apply }],
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}
