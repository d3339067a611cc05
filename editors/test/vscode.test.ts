/** The packaged extension in VS Code. The parts run in one process, so that they can share a window. */

import "./vscode/text.ts";
import "./vscode/preview.ts";
import "./vscode/picture.ts";
import "./vscode/starters.ts";
import "./vscode/game.ts";
import "./vscode/exports.ts";
import "./vscode/markdown.ts";
import "./vscode/server.ts";
// Last, because each of its tests replaces the shared window.
import "./vscode/windows.ts";
