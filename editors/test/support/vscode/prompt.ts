import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "../eventually.ts";
import { exactly } from "../looks.ts";

/**
 * VS Code's quick input: the palette, lists, input boxes and the save dialog.
 *
 * They are all one widget, and an extension's prompt stays in it until the extension has heard the
 * choice. So each step here ends only once its prompt has gone, or the next would type into it.
 */
export class Prompt {
  readonly input: Locator;
  private readonly widget: Locator;

  constructor(page: Page) {
    this.widget = page.locator(".quick-input-widget");
    this.input = this.widget.locator(".quick-input-box input");
  }

  /** Chooses from the list that is open, or about to be. */
  async pick(label: string): Promise<void> {
    const labels = this.widget.locator(".quick-input-list .label-name").filter({ visible: true });
    const entry = labels.filter({ hasText: exactly(label) }).first();
    // Sent to the element and not to its place, since a list that is drawn again moves its rows.
    await entry.dispatchEvent("click");
    await entry.waitFor({ state: "hidden" });
  }

  /** Waits until the prompt holds this text, and accepts it. With `reply`, it must then say that. */
  async accept(text: string, reply?: RegExp): Promise<void> {
    await this.input.waitFor();
    await eventually(async () => assert.equal(await this.input.inputValue(), text));
    await this.input.press("Enter");
    if (reply) return this.widget.getByText(reply).waitFor();
    await eventually(async () => {
      const isWaiting = (await this.input.isVisible()) && (await this.input.inputValue()) === text;
      assert.ok(!isWaiting, `the prompt has not taken ${text}:\n${await this.widget.innerText()}`);
    });
  }
}
