// Every call that the playground makes to the service. Start here to write your own front end.

import { Grid } from "./grid.js";

/**
 * @typedef {object} Reply
 * @property {"optimal" | "feasible" | "infeasible"} status
 * @property {number} answer
 * @property {number} [lower_bound]
 * @property {number} [nullity]
 * @property {string} [reason]
 * @property {[number, number][]} [conflict]
 * @property {[number, number, number][]} [lamps]
 * @property {[number, number][]} [presses]
 * @property {[number, number, string][]} [cameras]
 */

/**
 * @typedef {object} Outcome
 * @property {Reply} reply
 * @property {string} text The reply as it was sent.
 * @property {number} solveMs The solver's share of the time.
 * @property {number} totalMs The round trip.
 */

/**
 * @typedef {object} Loaded
 * @property {Grid} grid
 * @property {URL} [source] Where to get the same grid again.
 */

/** @typedef {Record<string, string | number>} Query Empty values are left out. */

/** The service's root. It is found from this file's address, so that a path prefix works. */
const ROOT = new URL("..", import.meta.url);

/**
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query = {}) {
  const url = new URL(path, ROOT);
  for (const [name, value] of Object.entries(query)) {
    if (value !== "") url.searchParams.set(name, String(value));
  }
  return url;
}

/**
 * Like fetch, but any failure throws an error whose message is fit to show.
 * @param {URL} url
 * @param {RequestInit} [init]
 */
export async function call(url, init) {
  const response = await fetch(url, init).catch((cause) => {
    throw new Error("The service cannot be reached.", { cause });
  });
  if (response.ok) return response;
  // A proxy's error page is not a problem document.
  const problem = await response.json().catch(() => null);
  throw new Error(problem?.detail ?? `The service answered with status ${response.status}.`);
}

/**
 * @param {URL} url
 * @param {BodyInit} body
 * @param {AbortSignal} [signal] Aborting also stops the solve on the server.
 */
export function post(url, body, signal) {
  return call(url, { method: "POST", body, signal });
}

/**
 * @param {URL} url
 * @param {Grid} grid
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function solve(url, grid, signal) {
  const body = grid.toBody();
  const start = performance.now();
  const response = await post(url, body, signal);
  const text = await response.text();
  const totalMs = performance.now() - start;
  const timing = response.headers.get("Server-Timing")?.match(/solve;dur=([\d.]+)/);
  return { reply: JSON.parse(text), text, solveMs: Number(timing?.[1] ?? totalMs), totalMs };
}

/**
 * @param {string} puzzle
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function random(puzzle, query, signal) {
  const path = `${puzzle}/random`;
  const response = await call(address(path, query), { signal });
  const seed = response.headers.get("Grid-Seed") ?? "";
  const { grid } = await response.json();
  return { grid: Grid.fromRows(grid), source: address(path, { ...query, seed }) };
}

/**
 * Has the service read a file in any form that it accepts, spending no time on a solution.
 * @param {string} puzzle
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function read(puzzle, file, signal) {
  const url = address(puzzle, { echo: "true", solution: "false", time_limit_ms: 1 });
  const echo = async (/** @type {BodyInit} */ body) => {
    const response = await post(url, body, signal);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return isJson ? (await response.json()).grid : undefined;
  };
  // A JSON file's own `format` or `echo` wins over the query. Then its grid is sent alone.
  const rows =
    (await echo(file)) ?? (await echo(JSON.stringify(JSON.parse(await file.text()).grid)));
  return { grid: Grid.fromRows(rows) };
}
