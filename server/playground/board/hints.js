// The button, and the key H, that go to the conflict or the next press.
//
// A first request circles the press. A second makes it and circles the next. One that comes during
// a solve waits for the reply.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
import { setText } from "../dom.js";

export class Hints {
  #board;
  #editor;
  /** @type {object | undefined} The draft for which a hint is awaited. */
  #awaited;

  /**
   * @param {Board} board
   * @param {Editor} editor
   */
  constructor(board, editor) {
    this.#board = board;
    this.#editor = editor;
  }

  ask() {
    const board = this.#board;
    const { draft, outcome, solving } = board.session;
    this.#awaited = !outcome && solving ? draft : undefined;
    if (outcome?.reply.conflict?.length) {
      board.showConflict(outcome.reply.conflict);
    } else if (this.#editor.hint) {
      this.#editor.tap(board.hinted);
      this.#circle();
    } else {
      return;
    }
    board.canvas.focus();
    this.show();
  }

  show() {
    const { draft, outcome } = this.#board.session;
    if (outcome && this.#awaited === draft) this.ask();
    // A better solution may begin elsewhere.
    const { hinted } = this.#board;
    if (hinted !== undefined && hinted !== this.#editor.hint?.cell) this.#circle();
    setText("hint", this.#label);
  }

  #circle() {
    const cell = (this.#board.hinted = this.#editor.hint?.cell);
    if (cell !== undefined) this.#board.moveTo(cell);
  }

  get #label() {
    const { problem, draft, outcome, stale } = this.#board.session;
    const reply = (outcome ?? stale)?.reply;
    if (reply?.conflict?.length) return "Show the conflict";
    if (!reply || !problem.hint?.(draft, reply)) return "";
    return this.#board.hinted === undefined ? "Hint" : "Press it";
  }
}
