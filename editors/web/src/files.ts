/** The files that the page has. Each has a tab. */

import room from "puzzle-lsp/samples/sample.chest";
import board from "puzzle-lsp/samples/sample.ohno";
import model from "puzzle-lsp/samples/sample.vox";

export interface PuzzleFile {
  id: string;
  name: string;
  language: string;
  /** For a binary file, its bytes in base64. */
  content: string;
  isBinary?: boolean;
  /** The fingerprint of what it came with, by which a link that is opened again finds it. */
  origin?: string;
  /** Tabs are in this order. */
  created: number;
}

/** These are always there, and start as examples. */
export const STANDING = [
  { id: "ohno", name: "board.ohno", language: "ohno", content: board, created: 0 },
  { id: "chest", name: "room.chest", language: "chest", content: room, created: 1 },
  { id: "vox", name: "model.vox", language: "vox", content: model, created: 2 },
] satisfies PuzzleFile[];

export function isStanding({ id }: PuzzleFile): boolean {
  return STANDING.some((file) => file.id === id);
}

export function isLanguage(name: string): boolean {
  return STANDING.some(({ language }) => language === name);
}

export function uriOf({ id, name }: PuzzleFile): string {
  return `playground:/${id}/${encodeURIComponent(name)}`;
}

/** The server may spell a URI's name in its own way. */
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
