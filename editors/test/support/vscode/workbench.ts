import assert from "node:assert/strict";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { eventually, TIMEOUT_MS } from "../eventually.ts";
import { cellIn, centreOf } from "../picture.ts";
import type { Driver } from "./driver.ts";
import { Editor } from "./editor.ts";
import { Prompt } from "./prompt.ts";

/**
 * One VS Code window. What a test is about is done with keys and clicks, each of them once.
 * Setting the scene and clearing it away go through the API.
 */
export class Workbench {
  readonly page: Page;
  readonly driver: Driver;
  readonly prompt: Prompt;
  readonly webview: FrameLocator;

  constructor(page: Page, driver: Driver) {
    page.setDefaultTimeout(TIMEOUT_MS);
    this.page = page;
    this.driver = driver;
    this.prompt = new Prompt(page);
    this.webview = page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  async load(navigate: () => Promise<unknown>): Promise<void> {
    await this.driver.connect(navigate);
    await this.driver.run(async ({ extensions }) => {
      await extensions.getExtension("puzzle-lsp.puzzle-lsp")?.activate();
    }, null);
  }

  reload(): Promise<void> {
    return this.load(() => this.command("Developer: Reload Window"));
  }

  /** Runs a command by its id, to its end. */
  execute(...command: [id: string, ...args: unknown[]]): Promise<void> {
    return this.driver.run(async ({ commands }, command) => {
      await commands.executeCommand(...command);
    }, command);
  }

  /** Changes a setting of the workspace, or with no value takes the change back. */
  configure(key: string, value?: unknown): Promise<void> {
    return this.driver.run(
      ({ workspace }, { key, value }) => workspace.getConfiguration().update(key, value),
      { key, value },
    );
  }

  /** Opens a file of the folder in the first column, with the focus in it. */
  async open(name: string): Promise<Editor> {
    await this.driver.run(async ({ commands, workspace, Uri }, name) => {
      const files = workspace.workspaceFolders?.map(({ uri }) => Uri.joinPath(uri, name));
      await commands.executeCommand("vscode.open", files?.[0], { viewColumn: 1, preview: false });
    }, name);
    return this.editor(name);
  }

  editor(name: string): Editor {
    return new Editor(this.page.locator(`.monaco-editor[data-uri$="${encodeURI(name)}"]`));
  }

  /** The labels of each column's tabs. */
  tabs(): Promise<string[][]> {
    return this.driver.run(
      ({ window }) => window.tabGroups.all.map(({ tabs }) => tabs.map(({ label }) => label)),
      null,
    );
  }

  /** Closes every editor and notification, and saves nothing. */
  async discardEverything(): Promise<void> {
    await this.driver.run(async ({ commands, window, workspace }) => {
      await commands.executeCommand("workbench.action.closeQuickOpen");
      await commands.executeCommand("notifications.clearAll");
      // An untitled document does not say that its first edit made it dirty.
      for (const document of workspace.textDocuments.filter((it) => it.isDirty || it.isUntitled)) {
        await window.showTextDocument(document, 1);
        await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
      }
      await commands.executeCommand("workbench.action.closeAllEditors");
    }, null);
  }

  async openPreview(): Promise<void> {
    await this.execute("puzzleLsp.openPreview");
    await this.webview.locator(".stage").waitFor();
  }

  /** Opens a text file and its preview. */
  async preview(name: string): Promise<Editor> {
    const editor = await this.open(name);
    await this.openPreview();
    return editor;
  }

  /** A button of the preview. */
  button(name: string): Locator {
    return this.webview
      .getByRole("button", { name, exact: true })
      .filter({ visible: true })
      .first();
  }

  cell(row: number, column: number): Locator {
    return cellIn(this.webview, row, column);
  }

  async clickCell(row: number, column: number, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await centreOf(this.cell(row, column))), { button });
  }

  /** Waits for the focus, which VS Code hands to a webview after a moment. */
  previewHasFocus(): Promise<void> {
    const page = this.webview.locator("body");
    return eventually(async () => assert.ok(await page.evaluate(() => document.hasFocus())));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Puts the focus and the cursor in the first column's text. */
  async goTo(line: number, column: number): Promise<void> {
    await this.execute("workbench.action.focusFirstEditorGroup");
    await this.execute("setSelection", {
      selection: {
        selectionStartLineNumber: line,
        selectionStartColumn: column,
        positionLineNumber: line,
        positionColumn: column,
      },
    });
  }

  async overtype(at: [line: number, column: number], character: string): Promise<void> {
    await this.goTo(...at);
    await this.press("Shift+ArrowRight", character, "ArrowLeft");
  }

  /** Runs a command from the palette. */
  async command(title: string): Promise<void> {
    await this.execute("workbench.action.quickOpen", `>${title}`);
    await this.pick(title);
  }

  /** Chooses from a quick pick. */
  pick(label: string): Promise<void> {
    return this.prompt.pick(label);
  }

  /** Replaces the text of an input box, and accepts it. With `reply`, the box must say that. */
  async answer(text: string, reply?: RegExp): Promise<void> {
    await this.prompt.input.fill(text);
    await this.prompt.accept(text, reply);
  }

  /** Presses Ctrl+., and answers the titles in its menu. */
  async openQuickFixes(): Promise<string[]> {
    await this.press("Control+.");
    return this.actionTitles();
  }

  async quickFix(title: RegExp): Promise<void> {
    await this.chooseAction(await this.openQuickFixes(), title);
  }

  async sourceAction(title: RegExp): Promise<void> {
    await this.execute("editor.action.sourceAction");
    await this.chooseAction(await this.actionTitles(), title);
  }

  private async actionTitles(): Promise<string[]> {
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    await rows.and(this.page.locator(".focused")).waitFor();
    return rows.locator(".title").allInnerTexts();
  }

  /** The menu blocks the first click, so the keyboard chooses. */
  private async chooseAction(titles: string[], title: RegExp): Promise<void> {
    const index = titles.findIndex((it) => title.test(it));
    assert.ok(index >= 0, `no ${title} among: ${titles.join(", ")}`);
    await this.press(...Array(index).fill("ArrowDown"), "Enter");
    await this.page.locator(".action-widget").first().waitFor({ state: "hidden" });
  }

  async hoverShows(text: RegExp): Promise<void> {
    await this.press("Control+K", "Control+I");
    await this.page.locator(".monaco-hover:visible").filter({ hasText: text }).waitFor();
  }

  async logShows(text: RegExp): Promise<void> {
    await this.command("Puzzle: Show Server Log");
    const log = this.page.locator('.monaco-editor[data-uri*="Puzzle"]');
    await log.filter({ hasText: text }).waitFor();
    await this.execute("workbench.action.closePanel");
  }

  notification(text: RegExp): Locator {
    return this.page.locator(".notification-list-item").filter({ hasText: text });
  }

  statusBarShows(text: string): Promise<void> {
    return this.page.locator(".statusbar").getByText(text).waitFor();
  }
}
