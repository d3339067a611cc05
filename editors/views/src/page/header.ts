import type { Host } from "../host";
import { exportersOf, type Language, NEW_GAME } from "../hosting/catalog";
import type { ShownFile } from "../hosting/channel";
import type { Shown } from "../session";
import { button, capitalized, html, icon, iconButton, setProse, setText } from "../ui/dom";
import { type Item, withMenu } from "../ui/menu";
import { HOW_TO_PLAY, showGuide } from "./guide";

/** The title and status, with the buttons that lead to another puzzle or out of the file. */
export class Header {
  readonly element: HTMLElement;
  private readonly title = html("h1");
  private readonly grade = html("span", { id: "grade" });
  private readonly status = html("p", { id: "status" });
  private readonly page = withMenu(button(""), () => this.puzzles());
  private readonly pages = html("nav", { "aria-label": "Puzzles in this file" });
  private readonly export = withMenu(iconButton("Export", icon("export")), () => this.exports());
  private readonly newGame = button("New Game");
  private readonly guide = iconButton("Rules", icon("help"));
  private shown: Shown | undefined;

  constructor(
    private readonly host: Host,
    history: HTMLElement,
  ) {
    this.pages.append(
      iconButton("Previous", icon("previous"), () => host.call({ name: "page", to: { by: -1 } })),
      this.page,
      iconButton("Next", icon("next"), () => host.call({ name: "page", to: { by: 1 } })),
    );
    this.newGame.id = "new-game";
    this.newGame.onclick = () => host.call({ name: "start", starter: NEW_GAME });
    const heading = html("div", { class: "heading" }, this.title, this.grade);
    const words = html("div", { class: "words" }, heading, this.status);
    this.element = html(
      "header",
      {},
      words,
      this.pages,
      history,
      this.export,
      this.guide,
      this.newGame,
    );
  }

  render(shown: Shown): void {
    const { title, status, index, count, game } = shown.preview;
    this.shown = shown;
    setText(this.title, title ?? shown.name);
    setText(this.grade, capitalized(game?.difficulty ?? ""));
    setProse(this.status, status);
    this.status.title = this.status.textContent ?? "";
    setText(this.page, `${index + 1} of ${count}`);
    this.pages.hidden = count < 2;
    this.export.hidden = Boolean(game);
    this.newGame.hidden = !game;
    this.explain(shown.language, Boolean(game));
  }

  renderEmpty({ name, language }: ShownFile): void {
    setText(this.title, name);
    setText(this.grade, "");
    setText(this.status, `There is no ${language.noun} here yet.`);
    for (const element of [this.pages, this.export, this.newGame]) element.hidden = true;
    this.explain(language, false);
  }

  private explain(language: Language, isGame: boolean): void {
    this.guide.title = this.guide.ariaLabel = isGame ? HOW_TO_PLAY : "Rules";
    this.guide.onclick = () => showGuide(language, isGame);
  }

  private async puzzles(): Promise<Item[][]> {
    const noun = capitalized(this.shown?.language.noun ?? "");
    const items = (await this.host.call({ name: "list" })).map(({ index, title, game }) => ({
      label: title ? `${index + 1}. ${title}` : `${noun} ${index + 1}`,
      isVerbatim: true,
      tick: game?.solved ? "solved" : undefined,
      run: () => this.host.call({ name: "page", to: { index } }),
    }));
    return [items];
  }

  private exports(): Item[][] {
    if (!this.shown) return [];
    const { language, preview } = this.shown;
    const items = exportersOf(language, preview.version === null).map((exporter) => ({
      label: exporter.title,
      run: () => this.host.call({ name: "export", exporter }),
    }));
    return [items];
  }
}
