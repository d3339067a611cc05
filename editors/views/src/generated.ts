// `INSTA_UPDATE=always cargo test` writes this. docs/protocol.md describes each field.

export type ActionInfo = { id: string,
/**
 * Its name in a list of commands.
 */
title: string, description: string,
/**
 * Its label, if it is one of a picture's main buttons.
 */
button: string | null, group: Group,
/**
 * The options that it heeds, besides a seed.
 */
parameters: Array<Parameter>, };
export type Answer = { ok: boolean, message: string | null,
/**
 * Of the puzzle that a starter wrote.
 */
index?: number | null, };
export type AvailableAction = { action: string, title: string, group: Group, };
export type Brush = { value: string, name: string, keys: string, svg: string, };
export type Catalog = { languages: Array<Language>, };
export type Cell = readonly number[];
export type CellLook = { name: string, svg: string, };
export type Choice = { value: string, label: string, description: string | null, };
export type Description = { paragraphs: Array<string>,
/**
 * What the cell sees or is joined to.
 */
related: Array<Cell>, };
export type Diagnostic = { cells: Array<Cell>, severity: Severity, code: string, message: string, };
export type Exporter = { id: string, format: string, solution: boolean, title: string, description: string | null, suffix: string, howToLoad: string, fromText: boolean, fromBinary: boolean, };
export type Ghost = { cell: Cell, color: string, };
export type Group = "solve" | "play" | "set" | "fill" | "reshape" | "edit";
export type Hint = { index: number, count: number, step: Step, };
export type HowTo = { text: string, svg: string | null, };
export type Language = { name: string, noun: string, heading: string, about: string, howTo: Array<HowTo>, legend: Array<CellLook>, actions: Array<ActionInfo>, starters: Array<Starter>, exporters: Array<Exporter>, rules: Array<string>, palette: Array<Brush>, takesNumbers: boolean, number: Brush | null, tokens: Array<TokenKind>, tokenModifiers: Array<TokenKind>, };
export type Mark = { line: number, start: number, end: number, };
export type Overflow = { line: number, rows: Array<string>, };
export type Parameter = { name: string, title: string, default: string | null,
/**
 * How to write a value of one's own. Without it, there are only the choices.
 */
advice: string | null, choices: Array<Choice>, };
export type Progress = { solved: boolean,
/**
 * The cells that have no colour yet.
 */
left: number,
/**
 * Once it is known, if the givens have one solution.
 */
difficulty: string | null, };
export type SceneCell = { value: string | null, answer?: string | null, traits?: Array<string>, look: number, };
export type SentPreview = { language: string, index: number, count: number, whole: boolean, title: string | null, status: string, lines: Array<string>, marks: Array<Mark>, svg: string | null, grid: [number, number] | null, pending: boolean, version: number | null, editable: boolean, stale: boolean, cursor: Cell | null, offers: Array<AvailableAction>, faults: Array<Diagnostic>, scene: SentScene | null, game: Progress | null, hint: Hint | null, };
export type SentScene = { "kind": "grid", size: [number, number], cells: Array<SceneCell>, looks: Array<CellLook>, background: string, } | { "kind": "voxels", size: [number, number, number], voxels: Array<number>, gaps: Array<number>, } | { "kind": "packed", size: [number, number, number], runs: string, palette: Array<string> | null, };
export type Severity = "error" | "warning" | "information" | "hint";
export type Side = "front" | "right" | "back" | "left";
export type Starter = { id: string, title: string, parameters: Array<Parameter>, };
export type Step = { kind: string, depth: number, text: string, cells: Array<Cell>, color: string | null, clues: Array<Cell>, sees: Array<Cell>, ghosts: Array<Ghost>, broken: Array<Cell>, };
export type TokenKind = { name: string, description: string, };
