// One tab's grid and the work on it. Every change to the grid aborts what was under way, and each
// request checks its signal before it writes anything: a late reply is never taken for a new one.

/** @import { Loaded, Outcome } from "./api.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { address, solve } from "./api.js";

const UNDO_STEPS = 50;
/** The last solution stays up this long after an edit, so that quick solves do not flicker. */
const GRACE_MS = 200;
/** A large grid is sent only once the edits pause: for 250 ms at a million cells. */
const CELLS_PER_MS_OF_PAUSE = 4000;

export class Session {
  /** @type {URL | undefined} Where the grid came from, until it is edited. */
  source;
  /** @type {Outcome | undefined} While `solving`, this may belong to an earlier grid. */
  outcome;
  /** Why the last solve gave no outcome. */
  failure = "";
  solving = false;
  loading = false;
  /** When the last solve was sent, by performance.now(), or 0 before the first. */
  sentAt = 0;
  /** Empty for the server's own limit. */
  timeLimitMs = "";

  /** @type {Loaded[]} */
  #history = [];
  #solve = new AbortController();
  #load = new AbortController();
  #onChange;

  /**
   * @param {Puzzle} puzzle
   * @param {(session: Session) => void} onChange
   */
  constructor(puzzle, onChange) {
    this.puzzle = puzzle;
    this.grid = puzzle.examples[0].grid.copy();
    this.#onChange = onChange;
  }

  get url() {
    return address(this.puzzle.name, { time_limit_ms: this.timeLimitMs });
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Sets the point that the next undo returns to. */
  checkpoint() {
    this.#history.push({ grid: this.grid.copy(), source: this.source });
    if (this.#history.length > UNDO_STEPS) this.#history.shift();
  }

  undo() {
    const last = this.#history.pop();
    if (last) this.#replace(last);
  }

  /** Call this after changing the grid's cells. */
  edited() {
    this.#stopLoading();
    this.source = undefined;
    this.solve(this.grid.cells.length / CELLS_PER_MS_OF_PAUSE);
  }

  /**
   * Replaces the grid, unless it changes in the meantime. Throws if the new one cannot be had.
   * @param {(signal: AbortSignal) => Loaded | Promise<Loaded>} get
   */
  async load(get) {
    this.#stopLoading();
    const { signal } = (this.#load = new AbortController());
    this.loading = true;
    this.#onChange(this);
    try {
      const loaded = await get(signal);
      if (signal.aborted) return;
      this.checkpoint();
      this.#replace(loaded);
    } catch (error) {
      if (signal.aborted) return;
      this.#stopLoading();
      this.#onChange(this);
      throw error;
    }
  }

  async solve(pauseMs = 0) {
    this.#solve.abort();
    const { signal } = (this.#solve = new AbortController());
    this.solving = true;
    this.failure = "";
    this.sentAt = performance.now() + pauseMs;
    this.#expire(this.outcome);
    this.#onChange(this);
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    try {
      signal.throwIfAborted();
      const outcome = await solve(this.url, this.grid, signal);
      if (!signal.aborted) this.#finish(outcome, "");
    } catch (error) {
      if (!signal.aborted) this.#finish(undefined, /** @type {Error} */ (error).message);
    }
  }

  cancel() {
    this.#solve.abort();
    this.#finish(undefined, "The solve was cancelled.");
  }

  /**
   * @param {Outcome | undefined} outcome
   * @param {string} failure
   */
  #finish(outcome, failure) {
    this.outcome = outcome;
    this.failure = failure;
    this.solving = false;
    this.#onChange(this);
  }

  /** @param {Outcome | undefined} outdated */
  #expire(outdated) {
    setTimeout(() => {
      if (!outdated || this.outcome !== outdated) return;
      this.outcome = undefined;
      this.#onChange(this);
    }, GRACE_MS);
  }

  /** @param {Loaded} loaded */
  #replace({ grid, source }) {
    this.#stopLoading();
    this.grid = grid;
    this.source = source;
    this.outcome = undefined;
    this.solve();
  }

  #stopLoading() {
    this.#load.abort();
    this.loading = false;
  }
}
