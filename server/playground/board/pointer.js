// Mouse, pen and touch on the board. Nothing is edited until a pointer has moved or lifted, so the
// first finger of a pinch leaves no mark.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Point } from "./viewport.js" */

/** A press that strays by fewer pixels is still a tap. */
const TAP_SLACK = 12;
/** A mouse that paints is steadier, and may mean the next small cell. */
const PAINT_SLACK = 3;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Board} board
 * @param {Editor} editor
 */
export function listenToPointers(board, editor) {
  const { canvas } = board;
  /** @type {Map<number, Point>} The pointers that are down, and where each last took effect. */
  const held = new Map();
  /** @type {"tap" | "edit" | "pan"} */
  let gesture = "tap";

  /** @param {{ clientX: number, clientY: number }} event */
  function locate(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @type {(event: PointerEvent, from: Point, to: Point) => boolean} */
  function isStillTap(event, from, to) {
    const { view } = board;
    const first = view.cellAt(from);
    const kind = editor.dragKind(first);
    if (kind && first === view.cellAt(to)) return true;
    const isSteady = kind === "paint" && event.pointerType === "mouse";
    return distance(from, to) < (isSteady ? PAINT_SLACK : TAP_SLACK);
  }

  /** @type {(event: PointerEvent, from: Point, to: Point) => void} */
  function drag(event, from, to) {
    const { view } = board;
    if (gesture === "tap") {
      if (isStillTap(event, from, to)) return;
      gesture = editor.startDrag(view.cellAt(from)) ? "edit" : "pan";
    }
    held.set(event.pointerId, to);
    if (gesture === "edit") return editor.drag(view.cellsBetween(from, to));
    const other = [...held.values()].find((point) => point !== to) ?? to;
    const factor = other === to ? 1 : distance(other, to) / Math.max(distance(other, from), 1);
    view.zoom(factor, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    view.pan((to.x - from.x) / held.size, (to.y - from.y) / held.size);
  }

  /** @param {WheelEvent} event */
  function wheel(event) {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (board.view.fits && event.deltaY > 0 && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad's pinch arrives as small steps of the wheel, with Ctrl.
    board.view.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), locate(event));
    board.cursor = board.view.cellAt(locate(event));
    board.redraw();
  }

  /**
   * A finger scrolls the page, unless it has something to paint or move.
   * @param {TouchEvent} event
   */
  function claimTouch(event) {
    if (editor.dragKind(board.view.cellAt(locate(event.touches[0])))) event.preventDefault();
  }

  canvas.addEventListener("pointerdown", (event) => {
    // This commits a number that is still being typed, before the stroke reads it.
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, locate(event));
    board.cursor = board.view.cellAt(locate(event));
    gesture = held.size > 1 || event.button !== 0 || event.shiftKey ? "pan" : "tap";
    board.redraw();
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), locate(event)];
    if (from) drag(event, from, to);
    board.cursor = board.view.cellAt(to);
    if (!from) canvas.classList.toggle("grabs", editor.dragKind(board.cursor) === "move");
    board.redraw();
  });
  canvas.addEventListener("pointerup", (event) => {
    const from = held.get(event.pointerId);
    if (from && gesture === "tap") editor.tap(board.view.cellAt(from));
    held.delete(event.pointerId);
    editor.endDrag();
  });
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    // A lifted finger leaves too, and its cell is still worth describing.
    if (event.pointerType !== "touch") board.cursor = board.hinted;
    board.redraw();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("touchstart", claimTouch, { passive: false });
  canvas.addEventListener("wheel", wheel, { passive: false });
}
