/** The commands that start a new puzzle, each with its preview open. */

import {
  canonicalOption,
  NEW_GAME,
  type Options,
  type Parameter,
} from "puzzle-lsp-views/hosting/catalog";
import type { Subject } from "puzzle-lsp-views/hosting/presenter";
import { capitalized } from "puzzle-lsp-views/ui/dom";
import * as vscode from "vscode";
import type { ShowDocumentParams } from "vscode-languageclient";
import { columnOf, documentOf, showText, subjectOf } from "./documents";
import { hasGame } from "./languages";
import { COMMANDS, LANGUAGES } from "./manifest";
import { asPlainText } from "./messages";
import { pick } from "./pick";
import type { PreviewPanel } from "./preview/panel";
import { checkOptionsRequest } from "./protocol";
import type { Server } from "./server";

/** These commands are named after their starters: `puzzleLsp.newRoom` runs `new-room`. */
const STARTER_COMMAND = /^puzzleLsp\.((?:generate|new)\w*)$/;
const EXAMPLE = "new-example";

export class Starters implements vscode.Disposable {
  private readonly commands: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly preview: PreviewPanel,
  ) {
    const { registerCommand } = vscode.commands;
    this.commands = vscode.Disposable.from(
      ...COMMANDS.filter((command) => STARTER_COMMAND.test(command)).map((command) => {
        const id = command.replace(STARTER_COMMAND, "$1").replace(/[A-Z]/g, "-$&").toLowerCase();
        return registerCommand(command, () => this.start(id, preview.subject()));
      }),
      ...LANGUAGES.map((language) =>
        registerCommand(`puzzleLsp.newFile.${language}`, async () =>
          this.run(EXAMPLE, await openUntitled(language, preview.subject())),
        ),
      ),
    );
    // VS Code would open the text again wherever the focus is, which may be over the picture.
    server.middleware.window = { showDocument: showInItsColumn };
  }

  dispose(): void {
    this.commands.dispose();
  }

  /** Asks for the starter's options, and runs it at `current`, or in a new editor if it does not fit there. */
  async start(action: string, current?: Subject, { staysInFile = false } = {}): Promise<void> {
    const own = current && (await this.server.languageAt(current));
    const languages = [own, ...(await this.server.languages())];
    const language = languages.find((it) => it?.starters.some(({ id }) => id === action));
    const starter = language?.starters.find(({ id }) => id === action);
    if (!language || !starter) return;

    const options: Options = {};
    for (const parameter of starter.parameters) {
      const check = (value: string) =>
        this.server.request(checkOptionsRequest, {
          language: language.name,
          action,
          ...options,
          [parameter.name]: value,
        });
      const value = await ask(parameter, check);
      if (value === undefined) return;
      options[parameter.name] = value;
    }

    const joins = current && (staysInFile || fits(current, language.name, action));
    await this.run(action, joins ? current : await openUntitled(language.name, current), options);
  }

  private async run(action: string, target: Subject, options: Options = {}): Promise<void> {
    const { source, cursor: position } = target;
    const argument = { uri: source, position, index: target.index, action, ...options };
    const answer = await this.server.execute("puzzleLsp.run", argument);
    if (!answer.ok) return;
    const index = answer.index ?? 0;
    const takeFocus = action === NEW_GAME;
    await this.preview.reveal({ source, index }, { takeFocus }).open(source, index);
  }
}

async function showInItsColumn({ uri, selection }: ShowDocumentParams) {
  await showText(`${vscode.Uri.parse(uri)}`, selection?.start);
  return { success: true };
}

/** A new puzzle joins the current file, but a game does not join boards that are being set. */
function fits({ source }: Subject, language: string, action: string): boolean {
  const document = documentOf(source);
  if (document?.languageId !== language) return false;
  return action !== NEW_GAME || hasGame(document) || !document.getText().trim();
}

/** Opens among the texts, even if the preview has the focus. */
async function openUntitled(language: string, beside?: Subject): Promise<Subject> {
  const document = await vscode.workspace.openTextDocument({ language });
  return subjectOf(
    await vscode.window.showTextDocument(document, beside && columnOf(beside.source)),
  );
}

async function ask(
  { name, title, advice, choices, default: usual }: Parameter,
  check: (value: string) => Promise<string | null>,
): Promise<string | undefined> {
  const items: (vscode.QuickPickItem & { value?: string })[] = choices.map(
    ({ value, label, description }) => ({ value, label, description: description ?? undefined }),
  );
  const first = items.find(({ value }) => value === usual);
  if (advice) items.push({ label: `Another ${capitalized(name)}…`, alwaysShow: true });
  const choice = await pick(title, items, first);
  if (!choice || choice.value) return choice?.value;
  const typed = await vscode.window.showInputBox({
    title,
    prompt: advice ?? undefined,
    ignoreFocusOut: true,
    validateInput: async (typed) => asPlainText((await check(canonicalOption(typed))) ?? ""),
  });
  return typed && canonicalOption(typed);
}
