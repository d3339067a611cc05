/** The main tests again, with the extension's native server taken out. */

process.env.PUZZLE_LSP_NO_NATIVE = "1";
await import("./vscode.test.ts");
await import("./vscode-files.test.ts");

export {};
