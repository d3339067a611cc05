/** A file that the page has. */

import type { Language } from "puzzle-lsp-views/hosting/catalog";

export interface PuzzleFile {
  id: string;
  name: string;
  language: string;
  /** For a binary file, its bytes in base64. */
  content: string;
  isBinary?: boolean;
  /** It has no tab, and File reopens it. */
  isClosed?: boolean;
  /** The fingerprint of what it came with, by which a link that is opened again finds it. */
  origin?: string;
  /** Tabs are in this order. */
  created: number;
}

/** Each language has one file that is always there, and starts as its example. */
export function standingFile({ name, noun }: Language, order: number): PuzzleFile {
  return { ...newFile(`${noun}.${name}`, name, EXAMPLES[name] ?? ""), id: name, created: order };
}

export function isStanding({ id, language }: PuzzleFile): boolean {
  return id === language;
}

export function uriOf({ id, name }: PuzzleFile): string {
  return `playground:/${id}/${encodeURIComponent(name)}`;
}

/** The server may encode a URI's name in its own way. */
export function idOf(uri: string): string {
  return uri.split("/")[1] ?? "";
}

export function newFile(name: string, language: string, content: string): PuzzleFile {
  const id = Math.random().toString(36).slice(2);
  return { id, name, language, content, origin: fingerprint(content), created: Date.now() };
}

export function isUnchanged({ content, origin }: PuzzleFile): boolean {
  return fingerprint(content) === origin;
}

/** FNV-1a, with the length. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}
