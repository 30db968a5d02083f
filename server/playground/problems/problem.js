// What the page needs to know about a problem. Each tab is one such description, and no module
// outside this folder knows one problem from another.

/** @import { Outcome, Query, Reply, Request } from "../api.js" */
/** @import { Look, Tile } from "../board/pen.js" */
/** @import { Viewport } from "../board/viewport.js" */
/** @import { Field } from "../panel/fields.js" */
/** @import { Draft, Options } from "../state/draft.js" */
/** @import { Grid, Place } from "../state/grid.js" */

/**
 * @typedef {object} Problem
 * @property {string} path In the API, and in the page's address.
 * @property {string} title Its job.
 * @property {string} rules
 * @property {Field[]} settings Its options. Those that differ from their defaults are sent.
 * @property {Tool[]} tools
 * @property {[{ name: string, draft: Draft }, ...Example[]]} examples The tab opens on the first.
 * @property {Field[]} generator The parameters of its random grids, beside size and seed.
 * @property {(request: Request) => Solution} solution
 * @property {(draft: Draft, outcome?: Outcome) => Scene} scene
 * @property {(draft: Draft, reply: Reply) => Verdict} verdict For a reply with a solution.
 * @property {(draft: Draft) => boolean} [drawsResult] Whether the scene needs the `result` layer.
 * @property {boolean} [previews] Proofs are often slow, so a brief search is shown first.
 * @property {(draft: Draft, outcome: Outcome) => Offer | undefined} [offer]
 * @property {(draft: Draft, reply: Reply) => Hint | undefined} [hint]
 * @property {string} [randomLabel] What to call a random grid, if not "Random".
 * @property {Preset[]} [games] Known sets of options, each with its size.
 * @property {number} [wall] The value of a wall, if the grid is a floor plan that a picture can give.
 * @property {string[]} [readWith] The settings that decide what a file's cells may be.
 * @property {(draft: Draft) => Request} [members] What a request holds beside grid and settings.
 * @property {(draft: Draft, request: Options) => void} [adopt] The reverse, for an opened request.
 * @property {(draft: Draft, changed: Options) => void} [reconcile] Mends a draft whose settings
 *   have changed, or have come from another grid.
 * @property {(draft: Draft, blank: Draft) => void} [inherit] Fills a blank draft of the same size
 *   with the rules of the present one that are no settings.
 * @property {(request: Request) => { query?: Query, body?: Request }} [order] The rules that the
 *   generator needs, from the request for a blank draft.
 */

/** @typedef {{ member: string, columns: string[] }} Solution A reply's list, and its entries. */
/** @typedef {{ name: string } & ({ draft: Draft } | { random: Query, options?: Options })} Example */
/** @typedef {{ label: string, draft: () => Draft }} Offer A way on from a result. */
/** @typedef {{ cell: number, follow: (edit: Edit) => void }} Hint */

/**
 * @typedef {object} Preset
 * @property {string} name
 * @property {number} rows
 * @property {number} cols
 * @property {Options} options
 * @property {Record<string, Grid>} [layers] Without a `grid`, the generator deals one.
 */

/**
 * @typedef {object} Verdict
 * @property {string} headline
 * @property {string} detail
 * @property {string} [badge] In place of the usual words for the reply's status.
 */

/**
 * One stroke of a tool.
 * @typedef {object} Edit
 * @property {Draft} draft To be changed.
 * @property {Draft} before
 * @property {Reply} [reply] The solution of `before`.
 * @property {number} first The cell on which the stroke began.
 * @property {any} value Of the tool's field.
 * @property {string} [notice] Set this to say why the stroke did less than it might seem to.
 * @property {{ reply: Reply, settled: boolean }} [carried] Set this if the solution is known.
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {() => Look} icon
 * @property {boolean} [iconOnly] The icon says enough, and the button does not show the name.
 * @property {Field} [field]
 * @property {(edit: Edit, cell: number) => void} apply
 * @property {boolean} [paints] A drag applies the tool to every cell. Otherwise it pans.
 * @property {Mover} [mover] A drag that begins on a device moves it.
 */

/**
 * @typedef {object} Mover
 * @property {(draft: Draft, reply: Reply | undefined, cell: number) => boolean} holds
 * @property {(edit: Edit, to: number) => boolean} move Returns whether the device can stand there.
 */

/**
 * A draft and its solution, ready to draw. It is kept through a stroke, so `look` reads the draft's
 * cells as they are now.
 * @typedef {object} Scene
 * @property {(cell: number) => Look} look
 * @property {Record<string, Look>} legend
 * @property {{ places: Place[], tile: (place: Place) => Tile, size?: number }[]} [markers] Drawn
 *   over the cells, `size` cells wide, and larger where that would be too small to see.
 * @property {(cell: number) => string} [describe] What to say of a cell, beyond its look's words.
 * @property {Overlay} [overlay]
 * @property {Grid[]} [layers] Those that a stroke may change under it. The board fills this in.
 * @property {number} [beacon] A cell that is circled from afar.
 */

/**
 * Draws between the cells and the markers, in units of a cell.
 * @callback Overlay
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {number | undefined} cursor
 * @returns {Promise<unknown> | undefined} Settles when there is more to draw.
 */

/**
 * @param {Field[]} fields
 * @returns {Options}
 */
export const defaultsOf = (fields) => Object.fromEntries(fields.map((f) => [f.name, f.value]));

/**
 * The values that the service has to be told.
 * @param {Field[]} fields
 * @param {Options} values
 * @returns {Options}
 */
export function toSend(fields, values) {
  const sent = fields.filter(
    ({ name, value, local, always, shown }) =>
      !local && (shown?.(values) ?? true) && (always || (values[name] ?? value) !== value),
  );
  return Object.fromEntries(sent.map(({ name, value }) => [name, values[name] ?? value]));
}

/** @type {(problem: Problem, draft: Draft) => Request & { grid: Grid }} */
export function requestOf(problem, draft) {
  const members = Object.entries({
    ...toSend(problem.settings, draft.options),
    ...problem.members?.(draft),
  });
  return { ...Object.fromEntries(members.filter(([, v]) => v !== undefined)), grid: draft.grid };
}
