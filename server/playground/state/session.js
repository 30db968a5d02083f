// One tab's draft and the work on it. Every change to the draft aborts what was under way, and each
// request checks its signal before it writes anything: a late reply is never taken for a new one.

/** @import { Outcome, Reply } from "../api.js" */
/** @import { Problem } from "../problems/problem.js" */
/** @import { Draft, Options } from "./draft.js" */
import { address, solve, toBody } from "../api.js";
import { Viewport } from "../board/viewport.js";
import { defaultsOf, requestOf } from "../problems/problem.js";
import { History } from "./history.js";

/** @typedef {{ label: string, act: () => unknown }} Action */
/** @typedef {{ text: string, actions?: Action[] }} Notice */
/** @typedef {{ draft: Draft, notices?: Notice[] }} Loaded */

/** The last solution stays up this long after an edit, so that quick solves do not flicker. */
const GRACE_MS = 300;
/** A large grid is sent only once the edits pause: for 250 ms at a million cells. */
const CELLS_PER_MS_OF_PAUSE = 4000;
const PREVIEW_MS = 100;
const MOST_CELLS_PREVIEWED = 50_000;

/**
 * The better solution of two for one draft, with the better bound.
 * @type {(known: Outcome | undefined, found: Outcome) => Outcome}
 */
function better(known, found) {
  if (!known || found.reply.status !== "feasible") return found;
  const best = known.reply.answer < found.reply.answer ? known : found;
  const bound = Math.max(known.reply.lower_bound ?? 0, found.reply.lower_bound ?? 0);
  const status = bound === best.reply.answer ? "optimal" : "feasible";
  const stop_reason = status === "feasible" ? found.reply.stop_reason : undefined;
  const reply = { ...best.reply, status, lower_bound: bound, stop_reason };
  return { ...best, timing: found.timing, reply: /** @type {Reply} */ (reply) };
}

export class Session {
  history = new History();
  view = new Viewport();
  toolIndex = 0;
  /** @type {Options} What is set in the fields that are no part of the draft. */
  values = {};
  /** @type {Outcome | undefined} For this draft. While `solving`, the best so far. */
  outcome;
  /** @type {Outcome | undefined} For an earlier draft, during its moment of grace. */
  stale;
  /** Why the last solve gave no outcome. */
  failure = "";
  /** @type {Notice[]} They last until the next change. */
  notices = [];
  solving = false;
  loading = false;
  /** When the last solve was sent, by performance.now(), or 0 before the first. */
  sentAt = 0;
  /** Counts the changes to the draft, which a stroke makes in place. */
  revision = 0;

  #solve = new AbortController();
  #load = new AbortController();
  #onChange;

  /**
   * @param {Problem} problem
   * @param {(session: Session) => void} onChange
   */
  constructor(problem, onChange) {
    this.problem = problem;
    this.defaults = defaultsOf(problem.settings);
    this.draft = problem.examples[0].draft.fork();
    this.draft.options = { ...this.defaults, ...this.draft.options };
    this.#onChange = onChange;
  }

  get tool() {
    return this.problem.tools[this.toolIndex];
  }

  get url() {
    return address(this.problem.path, { time_limit_ms: this.values.timeLimit });
  }

  get request() {
    return requestOf(this.problem, this.draft);
  }

  /** @param {Options} values */
  set(values) {
    this.values = { ...this.values, ...values };
    this.#onChange(this);
  }

  /** @param {number} index */
  chooseTool(index) {
    if (index >= this.problem.tools.length) return;
    this.toolIndex = index;
    this.#onChange(this);
  }

  /** @param {Notice[]} notices */
  notify(...notices) {
    this.notices = notices;
    this.#onChange(this);
  }

  /**
   * Takes an edited draft. All that follow from the same `before` are one step for undo.
   * @param {Draft} draft
   * @param {Draft} before
   * @param {{ reply: Reply, settled: boolean }} [carried] The solution, if the edit could keep it
   *   up to date. Unless it is `settled`, the service is asked for a better one.
   */
  edit(draft, before = this.draft, carried) {
    if (this.draft === before) this.history.record(before);
    const last = this.outcome ?? this.stale;
    const settled = carried?.settled && !this.solving;
    this.#take(draft);
    this.outcome = carried && { reply: carried.reply, layers: {} };
    if (settled) return this.#finish("");
    this.#linger(last);
    this.solve(draft.grid.cells.length / CELLS_PER_MS_OF_PAUSE);
  }

  undo() {
    this.#replace(this.history.undo(this.draft));
  }

  redo() {
    this.#replace(this.history.redo(this.draft));
  }

  /**
   * Replaces the draft, unless it changes in the meantime. Throws if the new one cannot be had.
   * @param {(signal: AbortSignal) => Loaded | Promise<Loaded>} get
   */
  async load(get) {
    this.#stopLoading();
    const { signal } = (this.#load = new AbortController());
    this.loading = true;
    this.notify();
    try {
      const { draft, notices = [] } = await get(signal);
      if (signal.aborted) return;
      this.history.record(this.draft);
      const { rows, cols } = draft.grid;
      this.values = { ...this.values, rows, cols };
      this.view.fit();
      this.#replace(draft);
      this.notify(...notices);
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
    this.#onChange(this);
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    try {
      signal.throwIfAborted();
      const body = toBody(this.request);
      if (this.#wantsPreview) await this.#ask(body, PREVIEW_MS, signal);
      if (!this.#wantsPreview || this.outcome?.reply.status === "feasible") {
        await this.#ask(body, this.values.timeLimit, signal);
      }
      this.#finish("");
    } catch (error) {
      if (!signal.aborted) this.#finish(/** @type {Error} */ (error).message);
    }
  }

  /** Stops a load, or else a solve, whose best solution so far stays. */
  cancel() {
    if (this.loading) {
      this.#stopLoading();
      this.#onChange(this);
    } else if (this.solving) {
      this.#finish("The solve was cancelled.");
    }
  }

  get #wantsPreview() {
    const isLong = (this.values.timeLimit ?? Infinity) > 2 * PREVIEW_MS;
    return this.problem.previews && isLong && this.draft.grid.cells.length <= MOST_CELLS_PREVIEWED;
  }

  /**
   * @param {string} body
   * @param {number | undefined} limitMs
   * @param {AbortSignal} signal
   */
  async #ask(body, limitMs, signal) {
    const result = this.problem.drawsResult?.(this.draft) || undefined;
    const found = await solve(this.problem.path, { time_limit_ms: limitMs, result }, body, signal);
    signal.throwIfAborted();
    this.outcome = better(this.outcome, found);
    this.stale = undefined;
    this.#onChange(this);
  }

  /** @param {string} failure */
  #finish(failure) {
    this.#solve.abort();
    this.failure = failure;
    this.solving = false;
    this.stale = undefined;
    this.#onChange(this);
  }

  /** @param {Outcome | undefined} outdated */
  #linger(outdated) {
    this.stale = outdated;
    setTimeout(() => {
      if (!outdated || this.stale !== outdated) return;
      this.stale = undefined;
      this.#onChange(this);
    }, GRACE_MS);
  }

  /** @param {Draft} draft */
  #take(draft) {
    this.#stopLoading();
    this.draft = draft;
    this.revision++;
    this.outcome = this.stale = undefined;
    this.notices = [];
  }

  /** @param {Draft | undefined} draft */
  #replace(draft) {
    if (!draft) return;
    this.#take(draft);
    this.solve();
  }

  #stopLoading() {
    this.#load.abort();
    this.loading = false;
  }
}
