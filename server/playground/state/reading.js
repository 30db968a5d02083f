// Turns a file into a draft. The service reads it, so it means what it would mean to the API.

/** @import { Query, Warning } from "../api.js" */
/** @import { Options } from "./draft.js" */
/** @import { Session } from "./session.js" */
import { read } from "../api.js";
import { toSend } from "../problems/problem.js";
import { fromRequest, withGrid } from "./making.js";

/**
 * The other reading that a warning points to, by its code.
 * @type {(wall: number) => Record<string, [label: string, query: Query] | undefined>}
 */
export const otherReadings = (wall) => ({
  maybe_labels_top: ["Drop the first row", { labels: "top" }],
  maybe_labels_left: ["Drop the first column", { labels: "left" }],
  maybe_labels_both: ["Drop both", { labels: "both" }],
  maybe_rows: ["Read them as cells", { layout: "rows" }],
  maybe_square: ["Read it as the size", { layout: "square" }],
  maybe_digits: ["Read each digit as a cell", { legend: "0:0" }],
  maybe_walls: ["Read 1 as a wall", { legend: `1:${wall}` }],
  empty_row: ["Keep it, as zeros", { blank: 0 }],
  empty_column: ["Keep it, as zeros", { blank: 0 }],
});

/** @type {(file: Blob) => Promise<Options | undefined>} Its members, if it is a JSON object. */
async function membersOf(file) {
  if (!(await file.slice(0, 1024).text()).trimStart().startsWith("{")) return undefined;
  try {
    return JSON.parse(await file.text());
  } catch {
    // The service says where the fault is.
    return undefined;
  }
}

/**
 * @param {Session} session
 * @param {Blob} file
 * @param {Query} reading The options that say how to read it.
 * @param {AbortSignal} signal
 * @returns {Promise<{ draft: Session["draft"], warnings: Warning[] }>}
 */
export async function readFile(session, file, reading, signal) {
  const { problem } = session;
  const members = await membersOf(file);
  // A file with the grid alone is read under the present settings, and one with more under its own.
  const isRequest = members && Object.keys(members).length > 1;
  const bearing = problem.settings.filter(({ name }) => problem.readWith?.includes(name));
  const query = {
    ...(isRequest ? {} : toSend(bearing, session.draft.options)),
    ...reading,
    [problem.solution(members ?? {}).member]: "[]",
  };
  // A file's own word on the form of the reply would win over the query's.
  const steering = ["format", "echo", "result", "time_limit_ms"].filter(
    (name) => name in (members ?? {}),
  );
  for (const name of steering) delete members?.[name];
  const body = steering.length > 0 ? JSON.stringify(members) : file;
  const { grid, warnings } = await read(problem.path, query, body, signal);
  const draft = isRequest
    ? fromRequest(session, grid, { ...reading, ...members })
    : withGrid(session, grid, reading);
  return { draft, warnings };
}
