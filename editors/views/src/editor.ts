/** The middle of a view: a grid, a model, or a drawing that cannot be edited. */
export interface Editor {
  readonly stage: HTMLElement;
  /** Goes in the tool bar, left of the actions. */
  readonly tools: HTMLElement;
  /** How to use it, in a line. */
  advice(): string;
  render(): void;
  dispose(): void;
}
