/** The commands that start a new puzzle, each with its preview open. */

import {
  canonicalOption,
  NEW_GAME,
  type Options,
  type Parameter,
} from "puzzle-lsp-views/hosting/catalog";
import * as vscode from "vscode";
import type { ShowDocumentParams } from "vscode-languageclient";
import { columnOf, documentOf, type Place, placeOf } from "./documents";
import { hasGame } from "./languages";
import { COMMANDS, LANGUAGES } from "./manifest";
import { asPlainText } from "./messages";
import { pick } from "./pick";
import type { PreviewPanel } from "./preview/panel";
import { checkOptionsRequest, toArgument } from "./protocol";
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
        return registerCommand(command, () => this.start(id, preview.place()));
      }),
      ...LANGUAGES.map((language) =>
        registerCommand(`puzzleLsp.newFile.${language}`, async () =>
          this.run(EXAMPLE, await openUntitled(language, preview.place())),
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
  async start(action: string, current?: Place, { staysInFile = false } = {}): Promise<void> {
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

  private async run(action: string, target: Place, options: Options = {}): Promise<void> {
    const argument = { ...toArgument(target), action, ...options };
    const { ok, index = 0 } = await this.server.execute("puzzleLsp.run", argument);
    if (!ok) return;
    const takeFocus = action === NEW_GAME;
    const view = this.preview.reveal({ uri: target.uri, index }, { takeFocus });
    await view.presenter.open(argument.uri, index);
  }
}

async function showInItsColumn({ uri, selection }: ShowDocumentParams) {
  const file = vscode.Uri.parse(uri);
  const { line = 0, character = 0 } = selection?.start ?? {};
  await vscode.window.showTextDocument(file, {
    viewColumn: columnOf(file),
    preserveFocus: true,
    selection: new vscode.Range(line, character, line, character),
  });
  return { success: true };
}

/** A new puzzle joins the current file, but a game does not join boards that are being set. */
function fits({ uri }: Place, language: string, action: string): boolean {
  const document = documentOf(uri);
  if (document?.languageId !== language) return false;
  return action !== NEW_GAME || hasGame(document) || !document.getText().trim();
}

/** Opens among the texts, even if the preview has the focus. */
async function openUntitled(language: string, beside?: Place): Promise<Place> {
  const document = await vscode.workspace.openTextDocument({ language });
  return placeOf(await vscode.window.showTextDocument(document, beside && columnOf(beside.uri)));
}

async function ask(
  { name, title, advice, choices, default: usual }: Parameter,
  check: (value: string) => Promise<string | null>,
): Promise<string | undefined> {
  const items: (vscode.QuickPickItem & { value?: string })[] = choices.map(
    ({ value, label, description }) => ({ value, label, description: description ?? undefined }),
  );
  const first = items.find(({ value }) => value === usual);
  if (advice)
    items.push({
      label: `Another ${name.replace(/^./, (c) => c.toUpperCase())}…`,
      alwaysShow: true,
    });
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
