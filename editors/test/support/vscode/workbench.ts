import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "../eventually.ts";
import { Picture } from "../picture.ts";
import type { Driver } from "./driver.ts";
import { Editor } from "./editor.ts";
import { Prompt } from "./prompt.ts";

/** So long after the cursor or a diagnostic moves, VS Code asks for actions, and drops a slow menu. */
const LIGHT_BULB_MS = 250;
/** So often a webview looks whether it has the focus. */
const FOCUS_POLL_MS = 250;

/**
 * One VS Code window, whose picture is the webview in sight. What a test is about is done with keys
 * and clicks, each of them once. Setting the scene and clearing it away go through the API.
 */
export class Workbench extends Picture {
  readonly driver: Driver;
  readonly prompt: Prompt;

  constructor(page: Page, driver: Driver) {
    super(page, page.frameLocator("iframe.webview:visible").frameLocator("#active-frame"));
    this.driver = driver;
    this.prompt = new Prompt(page);
  }

  async load(navigate: () => Promise<unknown>): Promise<void> {
    await this.driver.connect(navigate);
    await this.activate("puzzle-lsp.puzzle-lsp");
  }

  activate(extension: string): Promise<void> {
    return this.driver.run(async ({ extensions }, id) => {
      await extensions.getExtension(id)?.activate();
    }, extension);
  }

  reload(): Promise<void> {
    return this.load(() => this.command("Developer: Reload Window"));
  }

  /** Runs a command by its id, to its end. */
  async execute(...command: [id: string, ...args: unknown[]]): Promise<void> {
    await this.focusIsReported();
    await this.driver.run(async ({ commands }, command) => {
      await commands.executeCommand(...command);
    }, command);
  }

  /** A webview's report of the focus makes its column active, even if the focus has left since. */
  private async focusIsReported(): Promise<void> {
    const focused = await this.page.evaluateHandle(() => document.activeElement);
    try {
      const webview = await focused.asElement()?.contentFrame();
      await webview?.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), FOCUS_POLL_MS);
    } catch {
      // It has closed, and reports nothing more.
    }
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
    await this.focusIsReported();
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
    return this.driver.run(({ window }) =>
      window.tabGroups.all.map(({ tabs }) => tabs.map(({ label }) => label)),
    );
  }

  /** Closes every editor and notification, and saves nothing. */
  async discardEverything(): Promise<void> {
    await this.driver.run(async ({ commands, window, workspace, TabInputWebview }) => {
      // A picture that is still answering a click would move the cursor, and so open its text again.
      const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
      await window.tabGroups.close(tabs.filter(({ input }) => input instanceof TabInputWebview));
      await commands.executeCommand("workbench.action.closeQuickOpen");
      await commands.executeCommand("notifications.clearAll");
      // An untitled document does not say that its first edit made it dirty.
      for (const document of workspace.textDocuments.filter((it) => it.isDirty || it.isUntitled)) {
        await window.showTextDocument(document, 1);
        await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
      }
      await commands.executeCommand("workbench.action.closeAllEditors");
    });
  }

  async openPreview(): Promise<void> {
    await this.execute("puzzleLsp.openPreview");
    await this.find(".stage").waitFor();
  }

  /** Opens a text file and its preview. */
  async preview(name: string): Promise<Editor> {
    const editor = await this.open(name);
    await this.openPreview();
    return editor;
  }

  /** Waits for the focus, which VS Code hands to a webview after a moment. */
  previewHasFocus(): Promise<void> {
    const page = this.find("body");
    return eventually(async () => assert.ok(await page.evaluate(() => document.hasFocus())));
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

  /** Runs a command from the palette, and chooses from each list that it then shows. */
  async command(title: string, ...choices: string[]): Promise<void> {
    await this.execute("workbench.action.quickOpen", `>${title}`);
    await this.pick(title, ...choices);
  }

  /** Chooses from one quick pick after another. */
  async pick(...labels: string[]): Promise<void> {
    for (const label of labels) await this.prompt.pick(label);
  }

  /** Replaces the text of an input box, and accepts it. With `reply`, the box must say that. */
  async answer(text: string, reply?: RegExp): Promise<void> {
    await this.prompt.input.fill(text);
    await this.prompt.accept(text, reply);
  }

  /** Presses Ctrl+., and chooses from its menu. Answers all the titles there. */
  quickFix(title: RegExp): Promise<string[]> {
    return this.chooseAction(() => this.press("Control+."), title);
  }

  sourceAction(title: RegExp): Promise<string[]> {
    return this.chooseAction(() => this.execute("editor.action.sourceAction"), title);
  }

  private async chooseAction(openMenu: () => Promise<void>, title: RegExp): Promise<string[]> {
    // The page's timers fire in order, so the light bulb's has fired when this one does.
    await this.page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), LIGHT_BULB_MS);
    await openMenu();
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    await rows.and(this.page.locator(".focused")).waitFor();
    const titles = await rows.locator(".title").allInnerTexts();
    const index = titles.findIndex((it) => title.test(it));
    assert.ok(index >= 0, `no ${title} among: ${titles.join(", ")}`);
    // The menu blocks the first click, so the keyboard chooses.
    await this.press(...Array(index).fill("ArrowDown"), "Enter");
    await this.page.locator(".action-widget").first().waitFor({ state: "hidden" });
    return titles;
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
