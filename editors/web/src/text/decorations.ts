/** What the server adds to the text: colours, inlay previews and status lines. */

import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { button, html, setProse } from "puzzle-lsp-views/ui/dom";
import type {
  CodeLens,
  Command,
  InlayHint,
  SemanticTokens,
  SemanticTokensLegend,
  SemanticTokensOptions,
} from "vscode-languageserver-protocol";
import type { TextDocument } from "./document";
import { offsetOf, rangeAt } from "./positions";

type Decorations = Range<Decoration>[];

/** Has the decorations fetched again, since a search has found more. */
export const refresh = StateEffect.define();

export function decorations(document: TextDocument, run: (command: Command) => void): Extension {
  const { legend } = document.server.capabilities.semanticTokensProvider as SemanticTokensOptions;
  const inView = () => ({ range: rangeAt(document.state.doc, document.view.viewport) });
  return [
    comments,
    layer(async () => {
      const tokens = await document.ask<SemanticTokens>(
        "textDocument/semanticTokens/range",
        inView(),
      );
      return colours(document.state.doc, tokens?.data ?? [], legend);
    }),
    layer(async () => {
      const hints = await document.ask<InlayHint[]>("textDocument/inlayHint", inView());
      return inlays(document.state.doc, hints ?? []);
    }),
    layer(async () => {
      const lenses = await document.ask<CodeLens[]>("textDocument/codeLens");
      return statusLines(document.state.doc, lenses ?? [], run);
    }),
  ];
}

/** Decorations that move with the text until newer ones have come. One fetch is under way at most. */
function layer(fetch: () => Promise<Decorations>): Extension {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old: DecorationSet, { effects, changes }) =>
      effects.find((it) => it.is(replace))?.value ?? old.map(changes),
    provide: (it) => EditorView.decorations.from(it),
  });
  const plugin = ViewPlugin.define((view) => {
    let [isFetching, isOutdated] = [false, false];
    async function keepUp(): Promise<void> {
      isOutdated = true;
      if (isFetching) return;
      isFetching = true;
      while (isOutdated) {
        // The view is in the middle of an update.
        await Promise.resolve();
        isOutdated = false;
        const { doc } = view.state;
        const fetched = await fetch();
        if (doc === view.state.doc)
          view.dispatch({ effects: replace.of(Decoration.set(fetched, true)) });
      }
      isFetching = false;
    }
    void keepUp();
    return {
      update({ docChanged, viewportMoved, transactions }: ViewUpdate) {
        const isAsked = transactions.some(({ effects }) => effects.some((it) => it.is(refresh)));
        if (docChanged || viewportMoved || isAsked) void keepUp();
      },
    };
  });
  return [field, plugin];
}

function colours(text: Text, data: number[], legend: SemanticTokensLegend): Decorations {
  const marks: Decorations = [];
  let [line, character] = [0, 0];
  for (let at = 0; at < data.length; at += 5) {
    const [down = 0, right = 0, length = 0, type = 0, bits = 0] = data.slice(at, at + 5);
    line += down;
    character = down === 0 ? character + right : right;
    const modifiers = legend.tokenModifiers.filter((_, bit) => bits & (1 << bit));
    const classes = [legend.tokenTypes[type], ...modifiers].map((name) => `token-${name}`);
    const from = offsetOf(text, { line, character });
    if (length > 0)
      marks.push(Decoration.mark({ class: classes.join(" ") }).range(from, from + length));
  }
  return marks;
}

function inlays(text: Text, hints: InlayHint[]): Decorations {
  return hints.map(({ position, label }) =>
    Decoration.widget({ widget: new Inlay(`${label}`), side: 1 }).range(offsetOf(text, position)),
  );
}

function statusLines(text: Text, lenses: CodeLens[], run: (command: Command) => void): Decorations {
  const byLine = new Map<number, Command[]>();
  for (const { range, command } of lenses) {
    if (command) byLine.set(range.start.line, [...(byLine.get(range.start.line) ?? []), command]);
  }
  return [...byLine].map(([line, commands]) => {
    const widget = new StatusLine(commands, run);
    return Decoration.widget({ widget, block: true, side: -1 }).range(
      offsetOf(text, { line, character: 0 }),
    );
  });
}

class Inlay extends WidgetType {
  constructor(private readonly label: string) {
    super();
  }

  override eq(other: Inlay): boolean {
    return other.label === this.label;
  }

  /** The rows of a drawing that is taller than its text. */
  override get lineBreaks(): number {
    return this.label.split("\n").length - 1;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return html("span", { class: "inlay" }, this.label);
  }
}

class StatusLine extends WidgetType {
  constructor(
    private readonly commands: Command[],
    private readonly run: (command: Command) => void,
  ) {
    super();
  }

  override eq(other: StatusLine): boolean {
    return JSON.stringify(other.commands) === JSON.stringify(this.commands);
  }

  toDOM(): HTMLElement {
    const links = this.commands.map((command) => {
      const link = button("", () => this.run(command));
      setProse(link, command.title);
      return link;
    });
    return html("div", { class: "lens" }, ...links);
  }
}

const commentFinder = new MatchDecorator({
  regexp: /\/\/.*|^===+/g,
  decoration: Decoration.mark({ class: "token-comment" }),
});

const comments = ViewPlugin.define(
  (view) => ({
    found: commentFinder.createDeco(view),
    update(update: ViewUpdate) {
      this.found = commentFinder.updateDeco(update, this.found);
    },
  }),
  { decorations: ({ found }) => found },
);
