/**
 * Draws fences as pictures in VS Code's own Markdown preview.
 *
 * Its renderer cannot wait. So a new fence stands as text until the server has drawn it, and then
 * the preview is rendered again.
 */

import { toBase64 } from "puzzle-lsp-module";
import * as vscode from "vscode";
import { LANGUAGES } from "../manifest";
import { pictureRequest } from "../protocol";
import type { Server } from "../server";

/** What we use of markdown-it. */
export interface MarkdownIt {
  renderer: { rules: { fence: Rule }; renderAttrs(token: Token): string };
  utils: { escapeHtml(text: string): string };
}

type Rule = (tokens: Token[], index: number, ...rest: unknown[]) => string;

interface Token {
  info: string;
  content: string;
}

/** Each key typed in a fence leaves a picture behind. */
const KEPT_MS = 10 * 60_000;

export class Pictures {
  private readonly known = new Map<string, { source?: string; usedAt: number }>();
  private underWay = 0;
  private hasNews = false;

  constructor(private readonly server: Server) {}

  extend(markdown: MarkdownIt): MarkdownIt {
    const { renderer, utils } = markdown;
    const asText = renderer.rules.fence;
    renderer.rules.fence = (tokens, index, ...rest) => {
      const token = tokens[index];
      const language = token?.info.trim().split(/\s/)[0]?.toLowerCase() ?? "";
      const source =
        token && LANGUAGES.includes(language) && this.sourceOf(language, token.content);
      if (!source) return asText(tokens, index, ...rest);
      // The attributes tie the preview's scrolling to the text's.
      const image = `<img class="puzzle" src="${source}" alt="${utils.escapeHtml(token.content)}">`;
      return `<p${renderer.renderAttrs(token)}>${image}</p>\n`;
    };
    return markdown;
  }

  private sourceOf(language: string, text: string): string | undefined {
    const key = `${language}\n${text}`;
    const picture = this.known.get(key);
    this.known.set(key, { ...picture, usedAt: Date.now() });
    if (!picture) void this.fetch(key, language, text);
    return picture?.source;
  }

  private async fetch(key: string, language: string, text: string): Promise<void> {
    this.underWay += 1;
    try {
      const svg = await this.server.request(pictureRequest, { language, text });
      if (svg) {
        const source = `data:image/svg+xml;base64,${toBase64(new TextEncoder().encode(svg))}`;
        this.known.set(key, { source, usedAt: Date.now() });
        this.hasNews = true;
      }
    } catch {
      // The user has been told that there is no server. The next rendering asks again.
      this.known.delete(key);
    }
    this.underWay -= 1;
    if (this.underWay === 0) await this.show();
  }

  private async show(): Promise<void> {
    for (const [key, { usedAt }] of this.known) {
      if (usedAt < Date.now() - KEPT_MS) this.known.delete(key);
    }
    if (!this.hasNews) return;
    this.hasNews = false;
    await vscode.commands.executeCommand("markdown.preview.refresh");
  }
}
