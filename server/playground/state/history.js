// The steps that undo and redo return to.

/** @import { Draft } from "./draft.js" */

const MOST_STEPS = 50;

export class History {
  /** @type {Draft[]} */
  #past = [];
  /** @type {Draft[]} */
  #future = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Draft} replaced */
  record(replaced) {
    this.#past.push(replaced);
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    this.#future = [];
  }

  /** @param {Draft} present */
  undo(present) {
    if (this.canUndo) this.#future.push(present);
    return this.#past.pop();
  }

  /** @param {Draft} present */
  redo(present) {
    if (this.canRedo) this.#past.push(present);
    return this.#future.pop();
  }
}
