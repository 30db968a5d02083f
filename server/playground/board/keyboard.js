// The keys: some work anywhere on the page, and the others while the board has the focus.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Hints } from "./hints.js" */
import { takesText } from "../dom.js";
import { line } from "../state/grid.js";
import { clamp } from "./viewport.js";

/** @type {Record<string, [down: number, right: number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-20, 0],
  PageDown: [20, 0],
  Home: [0, -20],
  End: [0, 20],
};

/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/**
 * @param {Board} board
 * @param {Editor} editor
 */
export function listenToBoardKeys(board, editor) {
  const { canvas } = board;

  function here() {
    const { view } = board;
    return board.cursor ?? view.cellAt({ x: view.width / 2, y: view.height / 2 }) ?? 0;
  }

  /** @type {(step: [number, number], drags: boolean) => void} */
  function move([down, right], drags) {
    const { grid } = board.session.draft;
    const from = grid.place(here());
    /** @type {typeof from} */
    const to = [clamp(from[0] + down, 0, grid.rows - 1), clamp(from[1] + right, 0, grid.cols - 1)];
    if (!drags) editor.endDrag();
    else if (editor.endsAt(here()) || editor.startDrag(here())) {
      editor.drag(line(from, to).map((place) => grid.index(place)));
    }
    board.moveTo(grid.index(to));
  }

  /** @param {KeyboardEvent} event */
  function useTool(event) {
    if (event.repeat) return;
    if (board.cursor === undefined) board.moveTo(here());
    else editor.tap(board.cursor);
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    if (MOVES[key]) move(MOVES[key], event.shiftKey);
    else if (ZOOMS[key] !== undefined) board.zoom(ZOOMS[key]);
    else if (key === " " || key === "Enter") useTool(event);
    else if (/^[1-9]$/.test(key)) board.session.chooseTool(Number(key) - 1);
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) board.cursor = here();
    board.redraw();
  });
}

/**
 * @param {Board} board
 * @param {Hints} hints
 */
export function listenToPageKeys(board, hints) {
  document.addEventListener("keydown", (event) => {
    const { session } = board;
    // Caps Lock changes the letter, and autofill sends events that have none.
    const key = event.key?.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    if (event.altKey || document.querySelector("dialog[open]")) return;
    if (key === "escape" && (session.solving || session.loading)) session.cancel();
    else if (key === "escape" && session.notices.length > 0) session.notify();
    else if (takesText(event.target)) return;
    else if (command && (key === "y" || (key === "z" && event.shiftKey))) session.redo();
    else if (command && key === "z") session.undo();
    else if (!command && key === "h") event.repeat || hints.ask();
    else return;
    event.preventDefault();
  });
}
