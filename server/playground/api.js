// Every call that the playground makes to the service. Start here to write your own front end.

/** @import { Place } from "./state/grid.js" */
import { Grid } from "./state/grid.js";

/**
 * @typedef {object} Reply
 * @property {"optimal" | "feasible" | "infeasible"} status
 * @property {number} answer
 * @property {number} [lower_bound]
 * @property {string} [stop_reason]
 * @property {string} [reason]
 * @property {Place[]} [conflict]
 * @property {Place[]} [lamps]
 * @property {Place[]} [cameras]
 * @property {Place[]} [presses]
 * @property {Place[]} [moves_made]
 * @property {Place[]} [left]
 * @property {number} [max_error]
 * @property {number} [total]
 * @property {number} [uncovered]
 * @property {number} [unreachable]
 */

/**
 * @typedef {object} Outcome
 * @property {Reply} reply Without its layers.
 * @property {{ result?: Grid, coverage?: Grid }} layers
 * @property {{ solveMs: number, totalMs: number }} [timing] The solver's share, and the round trip.
 */

/** @typedef {Record<string, unknown>} Query Undefined values are left out. */
/** @typedef {Record<string, unknown>} Request The members of a JSON body. A layer is a Grid. */
/** @typedef {{ code: string, detail: string }} Warning */

/** The service's root. It is found from this file's address, so that a path prefix works. */
const ROOT = new URL("..", import.meta.url);

/** A failure whose message is fit to show. */
export class ServiceError extends Error {
  /** @param {{ detail: string, line?: number }} problem */
  constructor({ detail, line }) {
    super(detail);
    /** The line of the body that is at fault, counted from 1. */
    this.line = line;
  }
}

/**
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query = {}) {
  const url = new URL(path, ROOT);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

/** @param {Request} request */
export function toBody(request) {
  const members = Object.entries(request)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) =>
        `${JSON.stringify(name)}:${value instanceof Grid ? value : JSON.stringify(value)}`,
    );
  return `{${members.join()}}`;
}

/**
 * Fetches JSON, by POST if there is a body. Any failure throws a ServiceError.
 * @param {URL} url
 * @param {BodyInit} [body]
 * @param {AbortSignal} [signal] Aborting also stops the work on the server.
 * @returns {Promise<{ json: any, headers: Headers }>}
 */
export async function call(url, body, signal) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(url, { method, body, signal }).catch(() => {
    throw new ServiceError({ detail: "The service cannot be reached." });
  });
  // A proxy's error page is not JSON.
  const json = await response.json().catch(() => null);
  if (response.ok && json) return { json, headers: response.headers };
  const detail = response.ok
    ? "The service’s reply broke off."
    : `The service answered with status ${response.status}.`;
  throw new ServiceError({ detail, ...json });
}

/** The longest that the service lets a solve take. */
export async function timeCapMs() {
  const { json } = await call(address("healthz"));
  return /** @type {number} */ (json.max_time_ms);
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function solve(path, query, body, signal) {
  const start = performance.now();
  const { json, headers } = await call(address(path, query), body, signal);
  const totalMs = performance.now() - start;
  const solveMs = Number(headers.get("Server-Timing")?.match(/solve;dur=([\d.]+)/)?.[1] ?? totalMs);
  const { result, coverage, ...reply } = json;
  const layers = {
    result: result && Grid.fromRows(result),
    coverage: coverage && Grid.fromRows(coverage),
  };
  return { reply, layers, timing: { solveMs, totalMs } };
}

/**
 * What a solution makes of a grid.
 * @param {string} path
 * @param {Request} request With the solution.
 */
export async function check(path, request) {
  const { json } = await call(address(`${path}/check`), toBody(request));
  return Grid.fromRows(json.result);
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {Request | undefined} request Rules that a query cannot hold.
 * @param {AbortSignal} signal
 * @returns {Promise<{ grid: Grid, source?: string }>} With the address that gives it again.
 */
export async function random(path, query, request, signal) {
  const url = address(`${path}/random`, query);
  const { json, headers } = await call(url, request && toBody(request), signal);
  url.searchParams.set("seed", headers.get("Grid-Seed") ?? "");
  return { grid: Grid.fromRows(json.grid), source: request ? undefined : url.href };
}

/**
 * Has the service read a body in any form that it accepts. Checking a solution searches nothing.
 * @param {string} path
 * @param {Query} query How to read it, and an empty solution unless the body has one.
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 * @returns {Promise<{ grid: Grid, warnings: Warning[] }>}
 */
export async function read(path, query, body, signal) {
  const url = address(`${path}/check`, { ...query, echo: true, result: false });
  const { json } = await call(url, body, signal);
  return { grid: Grid.fromRows(json.grid), warnings: json.warnings ?? [] };
}
