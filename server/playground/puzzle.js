// What the page needs to know about a problem. lights.js, toggle.js and cctv.js each export one
// Puzzle, and no other module knows any rules.

/** @import { Query, Reply } from "./api.js" */
/** @import { Grid, Place } from "./grid.js" */
/** @import { Tile } from "./pen.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} name Its path in the API.
 * @property {string} title
 * @property {string} rules
 * @property {[one: string, many: string]} unit What the answer counts.
 * @property {Tool[]} tools
 * @property {[{ name: string, grid: Grid }, ...Example[]]} examples The tab opens on the first.
 * @property {Record<string, number>} densities The generator's parameters, with starting values.
 * @property {(grid: Grid, reply?: Reply) => Scene} scene
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {Tile} icon
 * @property {boolean} [iconOnly] The icon says enough, and the button does not show the name.
 * @property {boolean} [paints] A drag applies the tool to every cell. Otherwise it pans.
 * @property {boolean} [usesBrightness]
 * @property {(grid: Grid, first: number, brightness: number) => (cell: number) => void} begin
 *   Starts a stroke. What it returns changes the grid at each cell, the first included.
 */

/**
 * @typedef {{ name: string } & ({ grid: Grid } | { random: Query })} Example
 */

/**
 * A grid and its solution, ready to draw. It is kept until the next reply, so its functions read
 * the cells as they are now, edits included.
 * @typedef {object} Scene
 * @property {(cell: number) => Tile} tile A cell from close up.
 * @property {(cell: number) => number} color A cell from afar, as 0xRRGGBB.
 * @property {(cell: number) => string} describe A cell in words.
 * @property {Record<string, Tile>} legend
 * @property {Place[]} [dots] Cells that get a dot when they are too small to see, if they are few.
 * @property {number} [beacon] A cell that is circled from afar.
 */

export {};
