import { join } from "node:path";
import { launchChromium } from "./support/chromium.ts";
import { DESKTOP, linkTo, PHONE, Playground } from "./support/playground.ts";

const GAME = `// A puzzle for you
// @game ..3#../23...2/....7./...6../3..5../..4...
. . 3 # . .
2 3 . . . 2
. . . . 7 .
. . . 6 . .
3 . . 5 . .
. . 4 . . .
`;

export async function photographPlayground(images: string): Promise<void> {
  const browser = await launchChromium();
  const desktop = await Playground.start(browser, {
    ...DESKTOP,
    viewport: { width: 1000, height: 600 },
  });
  await desktop.open();
  await desktop.says(".lens", /one solution ·/);
  await desktop.says("#status", /one solution ·/);
  await desktop.page.screenshot({ path: join(images, "playground.png") });
  const phone = await Playground.start(browser, { ...PHONE, colorScheme: "dark" });
  await phone.open(linkTo("ohno", GAME));
  await phone.page.screenshot({ path: join(images, "phone.png") });
  await browser.close();
}
