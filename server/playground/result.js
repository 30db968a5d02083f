// The card that says in plain words what the service found, or how long it has been looking.

/** @import { Outcome, Reply } from "./api.js" */
/** @import { Session } from "./session.js" */
import { byId, setText } from "./dom.js";

/** A service that is not configured otherwise stops here. */
const USUAL_TIME_LIMIT_MS = 3000;

const card = byId("result", HTMLElement);
const progress = byId("progress", HTMLProgressElement);
let progressFrame = 0;

/** @param {number} value */
const number = (value) => value.toLocaleString("en");

/**
 * The space before the unit does not break.
 * @param {number} ms
 */
function duration(ms) {
  if (ms < 1) return "under 1\u00a0ms";
  return ms < 1000 ? `${Math.round(ms)}\u00a0ms` : `${(ms / 1000).toFixed(1)}\u00a0s`;
}

/**
 * @param {Reply} reply
 * @param {[string, string]} unit
 */
function explain({ status, answer, lower_bound: bound = 0, reason = "" }, [one, many]) {
  if (status === "infeasible") {
    return { headline: "No solution", verdict: "Proven, answer −1", detail: reason };
  }
  const headline = `${number(answer)} ${answer === 1 ? one : many}`;
  if (status === "optimal") {
    const detail = answer === 0 ? "It cannot get any better." : `No solution has fewer ${many}.`;
    return { headline, verdict: "Proven minimum", detail };
  }
  const gap = answer - bound;
  const share = (gap / answer).toLocaleString("en", {
    style: "percent",
    maximumSignificantDigits: 2,
  });
  const detail =
    `Valid, but the search stopped short. The minimum is at least ` +
    `${number(bound)}, a gap of ${number(gap)} (${share}).`;
  return { headline, verdict: "Not proven", detail };
}

/** @param {Outcome} outcome */
function timing({ solveMs, totalMs }) {
  return `Solved in ${duration(solveMs)}, round trip ${duration(totalMs)}.`;
}

/** @param {Session} session */
function animateProgress(session) {
  const limit = Number(session.timeLimitMs) || USUAL_TIME_LIMIT_MS;
  const elapsed = Math.max(0, performance.now() - session.sentAt);
  progress.value = elapsed / limit;
  const clock = `${(elapsed / 1000).toFixed(1)} s`;
  setText("timing", elapsed <= limit ? `${clock} of at most ${duration(limit)}` : clock);
  progressFrame = requestAnimationFrame(() => animateProgress(session));
}

/**
 * The cell that a reply invites a look at, if there is one.
 * @param {Reply | undefined} reply
 */
export function pointOfInterest(reply) {
  if (reply?.conflict) return { label: "Show the conflict", place: reply.conflict[0] };
  if (reply?.presses?.length) return { label: "Hint: next press", place: reply.presses[0] };
  return undefined;
}

/** @param {Session} session */
export function showResult(session) {
  const { outcome, failure, puzzle } = session;
  const words = outcome
    ? explain(outcome.reply, puzzle.unit)
    : { headline: failure ? "Not solved" : "Solving…", verdict: "", detail: failure };
  const state = outcome?.reply.status ?? (failure ? "failed" : "running");
  card.dataset.state = state;
  card.setAttribute("aria-busy", `${session.solving || session.loading}`);
  for (const [id, text] of Object.entries(words)) setText(id, text);
  setText("timing", outcome ? timing(outcome) : "");
  setText("point", pointOfInterest(outcome?.reply)?.label ?? "");
  cancelAnimationFrame(progressFrame);
  if (state === "running") animateProgress(session);
}
