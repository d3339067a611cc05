/** Tells a stroke, of the mouse or of one finger, from a pinch of two. */

export interface Point {
  x: number;
  y: number;
}

export interface Gestures {
  press(event: PointerEvent): void;
  move(event: PointerEvent): void;
  release(): void;
  /** What seemed a stroke was none. */
  cancel(): void;
  /** The fingers have spread by `factor`, and their middle has moved. */
  pinch(factor: number, from: Point, to: Point): void;
}

/** A finger paints once it has travelled so far or is lifted, since a second may be about to land. */
const SLOP_PX = 10;

export function listenToPointers(element: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, PointerEvent>();
  let waiting: PointerEvent | undefined;
  /** Lasts until every finger is lifted. */
  let isPinch = false;

  function startStroke(): void {
    if (waiting) gestures.press(waiting);
    waiting = undefined;
  }

  element.onpointerdown = (event) => {
    const isTouch = event.pointerType === "touch";
    // A press on the element itself may be one on its scroll bar.
    if (!isTouch && (event.target === element || (event.button !== 0 && event.button !== 2)))
      return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isPinch = pointers.size > 1;
    waiting = isPinch ? undefined : event;
    if (isPinch) gestures.cancel();
    else if (!isTouch) startStroke();
  };

  element.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    const other = [...pointers.values()].find((it) => it !== last);
    if (last) pointers.set(event.pointerId, event);
    if (last && other) {
      const factor = distance(event, other) / Math.max(1, distance(last, other));
      gestures.pinch(factor, middle(last, other), middle(event, other));
    }
    if (isPinch || (waiting && distance(waiting, event) < SLOP_PX)) return;
    startStroke();
    gestures.move(event);
  };

  element.onpointerup =
    element.onpointercancel =
    element.onlostpointercapture =
      (event) => {
        if (!pointers.delete(event.pointerId)) return;
        if (event.type === "pointerup") startStroke();
        waiting = undefined;
        gestures.release();
        if (pointers.size === 0) isPinch = false;
      };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function middle(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
