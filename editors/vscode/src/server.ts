import type { Language } from "puzzle-lsp-views/hosting/catalog";
import type { Subject } from "puzzle-lsp-views/hosting/presenter";
import { reasonOf } from "puzzle-lsp-views/hosting/reason";
import type { Answer } from "puzzle-lsp-views/protocol";
import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  CloseAction,
  ErrorAction,
  ExecuteCommandRequest,
  type LanguageClientOptions,
  type Middleware,
  type RequestParam,
  type RequestType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  type StaticFeature,
} from "vscode-languageclient";
import { onFirstPuzzle } from "./discovery";
import { documentOf, hasVirtualFolder } from "./documents";
import { LANGUAGES } from "./manifest";
import { fencesIn } from "./markdown/fences";
import { serveMarkdown } from "./markdown/serving";
import { showMessage } from "./messages";
import { type Commands, previewRequest } from "./protocol";

export const ID = "puzzleLsp";
export const NAME = "Puzzle LSP";
export const PATH_SETTING = "puzzleLsp.server.path";

/** Makes a client of the best server at hand. Throws an error that says what to do if there is none. */
export type Launch = (
  extension: vscode.Uri,
  options: LanguageClientOptions,
  log: vscode.LogOutputChannel,
) => Promise<BaseLanguageClient>;

const NOT_RUNNING = 'The server is not running. Try "Puzzle: Restart Server".';

/** What this client can do beyond LSP, which docs/protocol.md describes. */
const CAPABILITIES: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { puzzleLspCommands: true, puzzleLspInlayCommands: true };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

/** The language server's life: it starts with the first puzzle, and says what to do if it dies. */
export class Server {
  private readonly log = vscode.window.createOutputChannel(NAME, { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly restarted = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private isVirtual = hasVirtualFolder();
  private started: Promise<BaseLanguageClient | undefined> | undefined;

  /** The server may now answer differently about text that has not changed. */
  readonly onDidChange = this.changed.event;
  /** The server has started or stopped. */
  readonly onDidRestart = this.restarted.event;
  /** Where other parts of the extension step between VS Code and the server. */
  readonly middleware: Middleware = {};
  /** What each puzzle offers, which is empty until a server has started. */
  catalog: Language[] = [];

  constructor(
    private readonly extension: vscode.Extension<unknown>,
    private readonly launch: Launch,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.log,
      this.changed,
      this.restarted,
      vscode.commands.registerCommand("puzzleLsp.restartServer", () => this.restart()),
      vscode.commands.registerCommand("puzzleLsp.showLog", () => this.log.show()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (this.started && change.affectsConfiguration(PATH_SETTING)) void this.restart();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.started && this.restart()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        if (this.started && this.isVirtual !== hasVirtualFolder()) void this.restart();
        this.isVirtual = hasVirtualFolder();
      }),
      onFirstPuzzle(() => void this.client()),
    );
  }

  /** The running client. When there is none, the user has been told why. */
  async client(): Promise<BaseLanguageClient | undefined> {
    this.started ??= this.start();
    const client = await this.started;
    return client?.isRunning() ? client : undefined;
  }

  announceChange(): void {
    this.changed.fire();
  }

  /** Throws if the server is not running. */
  async request<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R> {
    const client = await this.client();
    if (!client) throw new Error(NOT_RUNNING);
    return client.sendRequest(type, params);
  }

  async execute<C extends keyof Commands>(command: C, argument: Commands[C]): Promise<Answer> {
    const client = await this.clientForCommand();
    const params = { command, arguments: [argument] };
    return (
      client?.sendRequest(ExecuteCommandRequest.type, params) ?? { ok: false, message: NOT_RUNNING }
    );
  }

  /** The catalog, for which this starts the server. */
  async languages(): Promise<Language[]> {
    await this.clientForCommand();
    return this.catalog;
  }

  /** In Markdown, each puzzle has a language of its own. */
  async languageAt({ source, cursor, index }: Subject): Promise<Language | undefined> {
    const document = documentOf(source);
    const fences = document ? fencesIn(document) : [];
    if (fences.length > 0 && index !== undefined) {
      const params = { textDocument: { uri: source }, index, scene: true } as const;
      return this.language((await this.request(previewRequest, params))?.language);
    }
    const fence = fences.findLast(({ line }) => line <= (cursor?.line ?? 0)) ?? fences[0];
    return this.language(fence?.language ?? document?.languageId);
  }

  async language(name: string | undefined): Promise<Language | undefined> {
    return (await this.languages()).find((language) => language.name === name);
  }

  async dispose(): Promise<void> {
    await this.stop(this.started);
    this.subscriptions.dispose();
  }

  /** A command is a good moment to try again, and to repeat the advice if that fails. */
  private async clientForCommand(): Promise<BaseLanguageClient | undefined> {
    const hasTried = this.started !== undefined;
    return (await this.client()) ?? (hasTried ? this.restart() : undefined);
  }

  private restart(): Promise<BaseLanguageClient | undefined> {
    this.started = this.stop(this.started).then(() => this.start());
    return this.client();
  }

  private async stop(started: typeof this.started): Promise<void> {
    try {
      await (await started)?.dispose();
    } catch (error) {
      this.log.warn(`The server did not stop in good order: ${error}`);
    }
  }

  private async start(): Promise<BaseLanguageClient | undefined> {
    try {
      const client = await this.launch(this.extension.extensionUri, this.options(), this.log);
      client.registerFeature(CAPABILITIES);
      await client.start();
      // Replaces the handler that `start` has installed.
      client.onNotification(ShowMessageNotification.type, showMessage);
      serveMarkdown(client, this.middleware);
      void this.checkVersion(client.initializeResult?.serverInfo?.version ?? "0");
      this.catalog = client.initializeResult?.capabilities.experimental?.puzzleLsp?.languages ?? [];
      this.restarted.fire();
      return client;
    } catch (error) {
      void this.reportFailedStart(reasonOf(error));
      return undefined;
    }
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: LANGUAGES.map((language) => ({ language })),
      // Known from the first request, so that play mode never flashes a solution.
      initializationOptions: () => vscode.workspace.getConfiguration().get("puzzleLsp"),
      synchronize: { configurationSection: "puzzleLsp" },
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          void this.reportCrash();
          this.restarted.fire();
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
      middleware: this.middleware,
    };
  }

  private async checkVersion(version: string): Promise<void> {
    const ours: string = this.extension.packageJSON.version;
    if (version.localeCompare(ours, "en", { numeric: true }) >= 0) return;
    const advice =
      `The server, puzzle-lsp ${version}, is too old for this extension, which is ${ours}. ` +
      `Update it, or correct the setting ${PATH_SETTING}.`;
    this.log.warn(advice);
    if (await vscode.window.showWarningMessage(advice, "Open Settings")) await openPathSetting();
  }

  private async reportFailedStart(advice: string): Promise<void> {
    this.log.error(advice);
    const choice = await vscode.window.showErrorMessage(advice, "Open Settings", "Try Again");
    if (choice === "Try Again") await this.restart();
    if (choice === "Open Settings") await openPathSetting();
  }

  private async reportCrash(): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
      "The puzzle-lsp server stopped unexpectedly. Restart it to carry on; its log may say why.",
      "Restart Server",
      "Show Log",
    );
    if (choice === "Restart Server") await this.restart();
    if (choice === "Show Log") this.log.show();
  }
}

function openPathSetting(): Thenable<unknown> {
  return vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
}
