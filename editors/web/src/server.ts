/** The server, once it has started. */

import type { Language } from "puzzle-lsp-views/hosting/catalog";
import type { PuzzleServer } from "puzzle-lsp-views/hosting/workspace";
import type { Answer } from "puzzle-lsp-views/protocol";
import type {
  InitializeParams,
  InitializeResult,
  ServerCapabilities,
} from "vscode-languageserver-protocol";
import type { Connection } from "./connection";

const INITIALIZE: InitializeParams = {
  processId: null,
  rootUri: null,
  initializationOptions: { preview: { overflow: "newlines" } },
  capabilities: {
    workspace: {
      applyEdit: true,
      workspaceEdit: { documentChanges: true },
      inlayHint: { refreshSupport: true },
    },
    textDocument: {
      hover: { contentFormat: ["markdown"] },
      codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
    },
    window: { workDoneProgress: true, showDocument: { support: true } },
  },
};

export class Server {
  readonly languages: Language[];

  static async start(connection: Connection): Promise<Server> {
    const { capabilities } = await connection.request<InitializeResult>("initialize", INITIALIZE);
    connection.notify("initialized", {});
    return new Server(connection, capabilities);
  }

  private constructor(
    readonly connection: Connection,
    readonly capabilities: ServerCapabilities,
  ) {
    this.languages = capabilities.experimental.puzzleLsp.languages;
  }

  language(name: string): Language | undefined {
    return this.languages.find((language) => language.name === name);
  }

  execute(command: string, argument: unknown): Promise<Answer> {
    return this.connection.request("workspace/executeCommand", { command, arguments: [argument] });
  }

  /** What a presenter asks of it. */
  calls(): PuzzleServer {
    const { connection } = this;
    return {
      preview: (params) => connection.request("puzzleLsp/preview", params),
      cell: (params) => connection.request("puzzleLsp/cell", params),
      describe: (params) => connection.request("puzzleLsp/describe", params),
      set: (argument) => this.execute("puzzleLsp.set", argument),
      run: (argument) => this.execute("puzzleLsp.run", argument),
      palette: async (language) => this.language(language),
    };
  }
}
