/** All the files, stored as they change. */

import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import { isUnchanged, type PuzzleFile, STANDING } from "./files";
import { forgetFile, storedFiles, storeFile } from "./storage";
import { tell } from "./toast";

export class Shelf {
  private readonly byId = new Map<string, PuzzleFile>();
  private readonly unstored = new Set<PuzzleFile>();

  constructor() {
    for (const file of [...STANDING, ...storedFiles()]) this.byId.set(file.id, { ...file });
    addEventListener("beforeunload", (event) => {
      if ([...this.unstored].some((file) => !isUnchanged(file))) event.preventDefault();
    });
  }

  get files(): PuzzleFile[] {
    return [...this.byId.values()].sort((a, b) => a.created - b.created);
  }

  get(id: string): PuzzleFile | undefined {
    return this.byId.get(id);
  }

  /** Adds a file under a name that no other has. */
  add(file: PuzzleFile): PuzzleFile {
    const names = new Set(this.files.map(({ name }) => name));
    const { name } = file;
    for (let count = 2; names.has(file.name); count++)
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
      (other.content === file.content || gameLinesIn(other.content).length > 0);
    return this.files.find(isSame) ?? this.add(file);
  }

  /** Takes what another window has stored. */
  follow(file: PuzzleFile): PuzzleFile {
    const ours = Object.assign(this.get(file.id) ?? {}, file);
    this.byId.set(file.id, ours);
    return ours;
  }

  change(file: PuzzleFile, content: string): void {
    if (file.content === content) return;
    file.content = content;
    this.store(file);
  }

  remove(file: PuzzleFile): void {
    this.byId.delete(file.id);
    this.unstored.delete(file);
    forgetFile(file);
  }

  private store(file: PuzzleFile): void {
    if (storeFile(file)) this.unstored.delete(file);
    else if (!this.unstored.has(file)) {
      this.unstored.add(file);
      tell(
        `This browser cannot keep ${file.name} over a reload. Download it to keep your changes.`,
        { isWarning: true },
      );
    }
  }
}
