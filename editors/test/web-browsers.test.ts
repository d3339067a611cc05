/** A short visit to the playground in the browsers that the other tests do not use. */

import assert from "node:assert/strict";
import { it } from "node:test";
import { By, Key, type WebDriver, type WebElement } from "selenium-webdriver";
import { eventually } from "./support/eventually.ts";
import { linkTo } from "./support/playground.ts";
import { startFirefox, startWebKit } from "./support/webdriver.ts";

async function visit(driver: WebDriver): Promise<void> {
  const find = (selector: string) =>
    eventually<WebElement>(() => driver.findElement(By.css(selector)));
  const says = (selector: string, text: RegExp) =>
    eventually(async () =>
      assert.match(await (await find(selector)).getProperty("textContent"), text),
    );
  const press = async (name: string) => {
    const path = `//button[.="${name}" or @aria-label="${name}"]`;
    await (await eventually<WebElement>(() => driver.findElement(By.xpath(path)))).click();
  };
  // WebKit's driver cannot point at an SVG element.
  const pointAt = async (column: number) => {
    const cell = await find(`#cell-1-${column}`);
    const script = "return arguments[0].getBoundingClientRect().toJSON()";
    const { x, y, width, height } = await driver.executeScript<DOMRect>(script, cell);
    return driver.actions().move({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) });
  };

  await driver.manage().window().setRect({ width: 1200, height: 800 });
  await driver.get(linkTo("play", "// Short\n1..\n"));
  await says("dialog", /A red blocks the view/);
  await press("Close");
  await (await pointAt(1)).doubleClick().perform();
  assert.equal(await driver.executeScript("return getSelection().toString()"), "");
  await (await pointAt(2)).click().perform();
  await says("#status", /1 cell to go/);

  await press("Menu");
  await press("Copy link to play");
  await says(".toast", /Copied a link, without your moves/);

  await driver.navigate().refresh();
  await says("#status", /1 cell to go/);
  await (await pointAt(3)).click().click().perform();
  await says("#finish", /Solved/);

  await press("Menu");
  await press("Show the tools and my files");
  await press("room.chest");
  await says(".lens", /7 chests/);
  await (await find(".cm-line")).click();
  await driver.actions().sendKeys(Key.END, " too").perform();
  await says("h1", /A storeroom too/);
  await press("model.vox");
  await says("#status", /18 voxels/);
  await find(".space .rulers span, #picture svg");
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  it(`the playground plays, shares, reloads and edits in ${name}`, async () => {
    const { driver, stop } = await start();
    await visit(driver).finally(stop);
  });
}
