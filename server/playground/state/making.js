// New drafts: from an example, a known game, the generator, or what a file holds.

/** @import { Query } from "../api.js" */
/** @import { Example, Preset } from "../problems/problem.js" */
/** @import { Options } from "./draft.js" */
/** @import { Session } from "./session.js" */
import { random } from "../api.js";
import { requestOf } from "../problems/problem.js";
import { Draft } from "./draft.js";
import { Grid } from "./grid.js";

/**
 * Another grid under the present settings.
 * @type {(session: Session, grid: Grid, changed?: Options) => Draft}
 */
export function withGrid({ problem, draft }, grid, changed = {}) {
  const settings = problem.settings.map(({ name }) => [name, changed[name] ?? draft.options[name]]);
  const made = Draft.of(grid, Object.fromEntries(settings));
  problem.reconcile?.(made, {});
  return made;
}

/**
 * A request that the service has accepted, with all its options.
 * @type {(session: Session, grid: Grid, request: Options) => Draft}
 */
export function fromRequest({ problem, defaults }, grid, request) {
  const sent = problem.settings.filter(({ name, local }) => !local && name in request);
  const given = Object.fromEntries(sent.map(({ name }) => [name, request[name]]));
  const made = Draft.of(grid, { ...defaults, ...given });
  problem.adopt?.(made, request);
  return made;
}

/** @type {(session: Session, rows: number, cols: number) => Draft} */
export function blank(session, rows, cols) {
  const { problem, draft } = session;
  const made = withGrid(session, new Grid(rows, cols));
  if (rows === draft.grid.rows && cols === draft.grid.cols) problem.inherit?.(draft, made);
  return made;
}

/**
 * Fills a blank draft from the generator.
 * @type {(session: Session, made: Draft, wishes: Query, signal: AbortSignal) => Promise<Draft>}
 */
export async function generated({ problem }, made, wishes, signal) {
  const { rows, cols } = made.grid;
  const { query, body } = problem.order?.(requestOf(problem, made)) ?? {};
  const asked = body ? wishes : { rows, cols, ...wishes, ...query };
  const { grid, source } = await random(problem.path, asked, body, signal);
  made.layers.grid = grid;
  made.source = source;
  return made;
}

/** @type {(session: Session, example: Example, signal: AbortSignal) => Promise<Draft>} */
export async function fromExample(session, example, signal) {
  const { defaults } = session;
  if ("draft" in example) return example.draft.fork({ ...defaults, ...example.draft.options });
  const { rows, cols, ...wishes } = example.random;
  const made = Draft.of(new Grid(Number(rows), Number(cols)), { ...defaults, ...example.options });
  return generated(session, made, wishes, signal);
}

/** @type {(session: Session, game: Preset, signal: AbortSignal) => Promise<Draft>} */
export async function fromGame(session, { rows, cols, options, layers }, signal) {
  const grid = new Grid(rows, cols);
  const made = new Draft({ grid, ...layers }, { ...session.defaults, ...options });
  return layers?.grid ? made : generated(session, made, {}, signal);
}
