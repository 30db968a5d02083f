// Mouse, pen and touch on the board. Nothing is edited until a pointer has moved or lifted, so the
// first finger of a pinch leaves no mark.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @typedef {{ x: number, y: number }} Point */

/** A press that strays by fewer pixels is still a tap. */
const TAP_SLACK = 6;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Board} board
 * @param {Editor} editor
 */
export function listenToPointers(board, editor) {
  const { canvas, view } = board;
  /** @type {Map<number, Point>} The pointers that are down, and where each last took effect. */
  const held = new Map();
  /** @type {"tap" | "paint" | "pan"} */
  let gesture = "tap";

  /** @param {MouseEvent} event */
  function locate(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @type {(id: number, from: Point, to: Point) => void} */
  function drag(id, from, to) {
    if (gesture === "tap") {
      if (distance(from, to) < TAP_SLACK) return;
      const first = view.cellAt(from);
      gesture = editor.tool.paints && first !== undefined ? "paint" : "pan";
      if (gesture === "paint") editor.begin(first);
    }
    held.set(id, to);
    if (gesture === "paint") return editor.extend(view.cellAt(to));
    const other = [...held.values()].find((point) => point !== to);
    const factor = other ? distance(other, to) / Math.max(distance(other, from), 1) : 1;
    view.zoom(factor, (to.x + (other ?? to).x) / 2, (to.y + (other ?? to).y) / 2);
    view.pan((to.x - from.x) / held.size, (to.y - from.y) / held.size);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, locate(event));
    gesture = held.size > 1 || event.button !== 0 || event.shiftKey ? "pan" : "tap";
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), locate(event)];
    if (from) drag(event.pointerId, from, to);
    board.cursor = view.cellAt(to);
    board.redraw();
  });
  canvas.addEventListener("pointerup", (event) => {
    const from = held.get(event.pointerId);
    if (from && gesture === "tap") editor.begin(view.cellAt(from));
    held.delete(event.pointerId);
  });
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => {
    board.cursor = undefined;
    board.redraw();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      // With nothing left to zoom out of, the wheel scrolls the page.
      if (view.fits && event.deltaY > 0 && !event.ctrlKey) return;
      event.preventDefault();
      const { x, y } = locate(event);
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A trackpad's pinch arrives as small steps of the wheel, with Ctrl.
      view.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), x, y);
      board.redraw();
    },
    { passive: false },
  );
}
