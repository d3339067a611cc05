/** The commands that start a new puzzle, each with its preview open. */

import { canonicalOption } from "puzzle-lsp-views/hosting/catalog";
import * as vscode from "vscode";
import { columnOf, documentOf, type Place, placeOf, visibleEditorOf } from "./documents";
import { gameLines, LANGUAGES } from "./languages";
import { pick } from "./pick";
import type { PreviewPanel } from "./preview/panel";
import { checkOptionsRequest, type Options, type Parameter, toPosition } from "./protocol";
import type { Server } from "./server";

const NEW_GAME = "new-game";

/** The server's starter that each command runs. */
const COMMANDS = {
  "puzzleLsp.generate": "generate",
  "puzzleLsp.newGame": NEW_GAME,
  "puzzleLsp.newModel": "new-model",
  "puzzleLsp.newRoom": "new-room",
};

export class Starters implements vscode.Disposable {
  private readonly commands: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly preview: PreviewPanel,
    private readonly extension: vscode.Uri,
  ) {
    const { registerCommand } = vscode.commands;
    this.commands = vscode.Disposable.from(
      ...Object.entries(COMMANDS).map(([command, action]) =>
        registerCommand(command, () => this.start(action)),
      ),
      ...LANGUAGES.map((language) =>
        registerCommand(`puzzleLsp.newFile.${language}`, () => this.openSample(language)),
      ),
    );
  }

  dispose(): void {
    this.commands.dispose();
  }

  /** Asks for the starter's options, and runs it at `place` or where it fits best. */
  async start(action: string, place?: Place): Promise<void> {
    const current = this.preview.place();
    const languages = await this.server.languages();
    const language = languages.find(({ starters }) => starters.some(({ id }) => id === action));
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

    const fitting = current && fits(current, language.name, action) ? current : undefined;
    const target = place ?? fitting ?? (await openUntitled(language.name, current));
    const argument = { uri: target.uri.toString(), position: toPosition(target.cursor), action };
    const { ok } = await this.server.execute("puzzleLsp.run", { ...argument, ...options });
    const editor = visibleEditorOf(target.uri);
    if (ok)
      this.preview.reveal(editor ? placeOf(editor) : target, { takeFocus: action === NEW_GAME });
  }

  private async openSample(language: string): Promise<void> {
    const file = vscode.Uri.joinPath(this.extension, `samples/sample.${language}`);
    const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
    this.preview.reveal(await openUntitled(language, this.preview.place(), text));
  }
}

/** A new puzzle joins the current file, but a game does not join boards that are being set. */
function fits({ uri }: Place, language: string, action: string): boolean {
  const document = documentOf(uri);
  if (document?.languageId !== language) return false;
  return action !== NEW_GAME || gameLines(document).length > 0 || !document.getText().trim();
}

/** Opens among the texts, even if the preview has the focus. */
async function openUntitled(language: string, beside?: Place, content?: string): Promise<Place> {
  const document = await vscode.workspace.openTextDocument({ language, content });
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
    validateInput: (typed) => check(canonicalOption(typed)),
  });
  return typed && canonicalOption(typed);
}
