/** All the files, stored as they change. */

import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import { tell } from "../ui/toast";
import { isUnchanged, type PuzzleFile } from "./file";
import { deleteFile, storedFiles, storeFile } from "./storage";

export class Shelf {
  private readonly byId = new Map<string, PuzzleFile>();
  private readonly unstored = new Set<PuzzleFile>();

  constructor(standing: PuzzleFile[]) {
    for (const file of [...standing, ...storedFiles()]) this.byId.set(file.id, file);
    addEventListener("beforeunload", (event) => {
      if ([...this.unstored].some((file) => !isUnchanged(file))) event.preventDefault();
    });
  }

  get files(): PuzzleFile[] {
    return [...this.byId.values()].sort((a, b) => a.created - b.created);
  }

  get openFiles(): PuzzleFile[] {
    return this.files.filter(({ isClosed }) => !isClosed);
  }

  get(id: string): PuzzleFile | undefined {
    return this.byId.get(id);
  }

  hasName(name: string): boolean {
    return this.files.some((file) => file.name === name);
  }

  /** Adds a file under a name that no other has. */
  add(file: PuzzleFile): PuzzleFile {
    const { name } = file;
    for (let count = 2; this.hasName(file.name); count++)
      file.name = name.replace(/(\.[^.]*)?$/, `-${count}$1`);
    this.byId.set(file.id, file);
    this.store(file);
    return file;
  }

  /** Adds a file from outside, unless it is here as it came, or as a game that is under way. */
  admit(file: PuzzleFile): PuzzleFile {
    const isSame = (other: PuzzleFile) =>
      other.origin === file.origin &&
      other.language === file.language &&
      (other.content === file.content || (gamesOf(file) !== "" && gamesOf(other) !== ""));
    return this.files.find(isSame) ?? this.add(file);
  }

  /** The file that has these very games, with whatever moves. */
  findGames(file: PuzzleFile): PuzzleFile | undefined {
    const games = gamesOf(file);
    return games ? this.files.find((other) => gamesOf(other) === games) : undefined;
  }

  /** Takes what another window has stored. */
  follow(file: PuzzleFile): PuzzleFile {
    const ours = Object.assign(this.get(file.id) ?? {}, file);
    this.byId.set(file.id, ours);
    return ours;
  }

  change(file: PuzzleFile, changes: Partial<PuzzleFile>): void {
    this.store(Object.assign(file, changes));
  }

  delete(file: PuzzleFile): void {
    this.byId.delete(file.id);
    this.unstored.delete(file);
    deleteFile(file);
  }

  private store(file: PuzzleFile): void {
    if (storeFile(file)) this.unstored.delete(file);
    else if (!this.unstored.has(file)) {
      this.unstored.add(file);
      tell(
        `This browser cannot keep ${file.name} over a reload. Download it to keep your changes.`,
        { isWarning: true, isLasting: true },
      );
    }
  }
}

export function gamesOf({ content }: PuzzleFile): string {
  return gameLinesIn(content).join("\n");
}
