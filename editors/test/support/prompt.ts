import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { BRIEFLY, eventually } from "./eventually.ts";
import { exactly } from "./looks.ts";

/**
 * VS Code's quick input: the palette, lists, input boxes and the save dialog.
 *
 * They are all one widget, and an extension's prompt stays in it until the extension has heard the
 * choice. So each step here ends only once its prompt has gone, or the next would type into it.
 */
export class Prompt {
  readonly input: Locator;
  private readonly page: Page;
  private readonly widget: Locator;

  constructor(page: Page) {
    this.page = page;
    this.widget = page.locator(".quick-input-widget");
    this.input = this.widget.locator(".quick-input-box input");
  }

  /** Opens the palette anew until it has the command, since an open one learns of no new ones. */
  async command(title: string): Promise<void> {
    await eventually(async () => {
      await this.open("F1");
      await this.type(`>${title}`);
      await eventually(() => this.click(title), BRIEFLY);
    });
    await this.entry(title).waitFor({ state: "hidden" });
  }

  /** Presses a key until it opens a prompt. A webview that is loading or closing loses keys. */
  open(key: string): Promise<void> {
    return eventually(async () => {
      await this.dismiss();
      await this.page.keyboard.press(key);
      await this.input.waitFor(BRIEFLY);
    });
  }

  /** Chooses from the list that is open, or about to be. */
  async pick(label: string): Promise<void> {
    await eventually(() => this.click(label));
    await this.entry(label).waitFor({ state: "hidden" });
  }

  /** Replaces the text of the prompt that is open, or about to be. */
  async type(text: string): Promise<void> {
    await this.input.waitFor();
    await eventually(async () => {
      await this.input.fill(text, BRIEFLY);
      assert.equal(await this.input.inputValue(), text);
    }, BRIEFLY);
  }

  /** Accepts the text, and waits until the prompt closes, gives way to the next or says `reply`. */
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

  async dismiss(): Promise<void> {
    await eventually(async () => {
      if (await this.input.isVisible()) await this.input.press("Escape", BRIEFLY);
      assert.ok(await this.input.isHidden(), "a prompt is still open");
    });
  }

  private entry(label: string): Locator {
    return this.labels()
      .filter({ hasText: exactly(label) })
      .first();
  }

  private labels(): Locator {
    return this.widget.locator(".quick-input-list .label-name").filter({ visible: true });
  }

  /** Finds and clicks in one step, since a list that is drawn again reuses its rows for others. */
  private async click(label: string): Promise<void> {
    const listed = await this.labels().evaluateAll((elements: HTMLElement[], wanted) => {
      const shown = elements.filter((element) => element.checkVisibility());
      const texts = shown.map((element) => element.textContent);
      shown[texts.indexOf(wanted)]?.click();
      return texts;
    }, label);
    assert.ok(listed.includes(label), `no "${label}" among: ${listed.join(", ")}`);
  }
}
