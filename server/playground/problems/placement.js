// What placing lamps and placing cameras share. Each describes only its device.
//
// Beside its grid a draft has the layers `weights` and `forbidden`, and the option `installed`.

/** @import { Reply } from "../api.js" */
/** @import { Field } from "../panel/fields.js" */
/** @import { Draft } from "../state/draft.js" */
/** @import { Device } from "./placement-scene.js" */
/** @import { Problem } from "./problem.js" */
import { Grid } from "../state/grid.js";
import { counted, joined, number, percent } from "../words.js";
import { placementScene } from "./placement-scene.js";
import { toolsFor } from "./placement-tools.js";
import { fewest } from "./verdicts.js";

/** @type {[string, string]} */
const CELLS = ["cell", "cells"];

/** @type {(device: Device) => Field[]} */
const settingsFor = ({ unit: [, many], sites }) => [
  {
    name: "aim",
    label: "Find",
    kind: "choice",
    value: "percent",
    local: true,
    choices: [
      ["percent", `The fewest ${many}`],
      ["count", "The most cover"],
    ],
  },
  {
    name: "percent",
    label: "To cover, %",
    kind: "whole",
    min: 1,
    max: 100,
    value: 100,
    shown: ({ aim }) => aim === "percent",
  },
  {
    name: "count",
    label: `With ${many}`,
    kind: "whole",
    max: 1_000_000,
    value: 5,
    always: true,
    shown: ({ aim }) => aim === "count",
  },
  {
    name: "sites",
    label: "Mount",
    kind: "choice",
    value: sites,
    choices: [
      ["walls", "On walls"],
      ["any", "Anywhere"],
    ],
  },
];

/**
 * The API takes a word or a layer for `sites`, so with forbidden cells the page spells out the word.
 * @type {(draft: Draft, banned: Grid, wall: number) => Grid}
 */
function allowedSites({ grid, options }, banned, wall) {
  const { cells, cols } = grid;
  /** @param {number} cell */
  function isAtWall(cell) {
    const col = cell % cols;
    if (col === 0 || col === cols - 1 || cell < cols || cell + cols >= cells.length) return true;
    const [above, below] = [cells[cell - cols], cells[cell + cols]];
    return cells[cell - 1] === wall || cells[cell + 1] === wall || above === wall || below === wall;
  }
  const anywhere = options.sites === "any";
  return banned.map((ban, cell) => +(!ban && cells[cell] !== wall && (anywhere || isAtWall(cell))));
}

/** @type {(device: Device, draft: Draft, reply: Reply) => ReturnType<Problem["verdict"]>} */
function verdict({ unit, member }, { options, layers }, reply) {
  const { total = 0, uncovered = 0, unreachable = 0, lower_bound: bound = 0 } = reply;
  const floor = layers.weights ? "the floor, by weight" : "the floor";
  const installed = options.installed?.length && `With ${options.installed.length} installed`;
  const share = `${percent(total - uncovered, total)} of ${floor}`;
  const covered = installed ? `${installed}, that covers ${share}.` : `That covers ${share}.`;
  const lost = layers.weights ? `A weight of ${number(unreachable)}` : counted(unreachable, CELLS);
  const beyond = unreachable > 0 && `${lost} cannot be reached.`;
  if (options.aim === "percent") {
    const { headline, detail } = fewest(reply, unit);
    return { headline, detail: joined(" ", covered, detail, beyond) };
  }
  const isProven = reply.status === "optimal";
  const most = percent(total - bound, total, Math.ceil);
  const limit = isProven ? "No plan with so few covers more." : `The best covers at most ${most}.`;
  return {
    headline: counted(reply[member]?.length ?? 0, unit),
    badge: isProven ? "Proven best" : undefined,
    detail: joined(" ", covered, limit, beyond),
  };
}

/**
 * @param {Device} device
 * @param {Pick<Problem, "path" | "title" | "rules" | "settings" | "examples">} own
 * @returns {Problem}
 */
export function placement(device, own) {
  return {
    ...own,
    settings: [...own.settings, ...settingsFor(device)],
    generator: [
      {
        name: "plan",
        label: "Plan",
        kind: "choice",
        value: "rooms",
        choices: [
          ["rooms", "Rooms"],
          ["cave", "Cave"],
          ["warehouse", "Warehouse"],
        ],
      },
    ],
    tools: toolsFor(device),
    solution: () => ({ member: device.member, columns: ["row", "col", device.column] }),
    wall: device.wall,
    previews: true,
    drawsResult: () => true,
    scene: (draft, outcome) => placementScene(device, draft, outcome),
    verdict: (draft, reply) => verdict(device, draft, reply),
    members(draft) {
      const { weights, forbidden: banned } = draft.layers;
      const { installed } = draft.options;
      return {
        ...(banned?.largest && { sites: allowedSites(draft, banned, device.wall) }),
        ...(installed?.length && { installed }),
        weights,
      };
    },
    adopt({ options, layers }, { sites, weights, installed, count }) {
      Object.assign(options, { installed, aim: count === undefined ? "percent" : "count" });
      layers.weights = weights && Grid.fromRows(weights);
      if (!Array.isArray(sites)) return;
      options.sites = "any";
      layers.forbidden = Grid.fromRows(sites).map((allowed) => 1 - allowed);
    },
  };
}
