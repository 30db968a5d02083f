// The tools of the placement tabs.

/** @import { Draft } from "../state/draft.js" */
/** @import { Place } from "../state/grid.js" */
/** @import { Device } from "./placement-scene.js" */
/** @import { Edit, Mover, Tool } from "./problem.js" */
import { deviceLook, floorLook, forbidden, weighted } from "./placement-scene.js";
import { putOrClear, wallTool } from "./tools.js";

/** @type {(draft: Draft, places: Place[] | undefined, cell: number) => [Place[], Place[]]} */
function splitAt({ grid }, places = [], cell) {
  const isThere = (/** @type {Place} */ place) => grid.index(place) === cell;
  return [places.filter(isThere), places.filter((place) => !isThere(place))];
}

/** @type {(device: Device) => Mover} A device that is moved stays there, as an installed one. */
const moverFor = ({ member, wall }) => ({
  holds: ({ grid, options }, reply, cell) =>
    [options.installed, reply?.[member]].some((places) =>
      places?.some((/** @type {Place} */ place) => grid.index(place) === cell),
    ),
  move({ draft, reply, first }, to) {
    const [own, others] = splitAt(draft, draft.options.installed, first);
    if (draft.grid.cells[to] === wall || splitAt(draft, others, to)[0].length > 0) return false;
    const moved = own.length > 0 ? own : splitAt(draft, reply?.[member], first)[0];
    draft.options.installed = [...others, ...moved.map((p) => [...draft.grid.place(to), p[2]])];
    return true;
  },
});

/** @type {(device: Device, edit: Edit, cell: number) => void} */
function switchInstalled({ member, wall, unit }, edit, cell) {
  const { draft, reply, value } = edit;
  const [own, others] = splitAt(draft, draft.options.installed, cell);
  const [proposed] = splitAt(draft, reply?.[member], cell);
  const added = proposed.length > 0 ? proposed : [[...draft.grid.place(cell), value]];
  if (draft.grid.cells[cell] === wall)
    edit.notice = `A ${unit[0]} stands beside a wall, not in it.`;
  else draft.options.installed = own.length > 0 ? others : [...others, ...added];
}

/** @type {(device: Device, edit: Edit, cell: number) => void} */
function switchWall({ wall }, edit, cell) {
  putOrClear("grid", wall)(edit, cell);
  const [own, others] = splitAt(edit.draft, edit.draft.options.installed, cell);
  if (own.length === 0 || edit.draft.grid.cells[cell] !== wall) return;
  edit.draft.options.installed = others;
  edit.notice = "The wall took the place of an installed device.";
}

/** @type {(device: Device) => Tool[]} */
const strokesFor = (device) => [
  wallTool((edit, cell) => switchWall(device, edit, cell)),
  {
    name: "Priority",
    help: "Paint what comes first if not all is covered.",
    icon: () => weighted(floorLook(), 10),
    field: {
      name: "toolWeight",
      label: "Weight",
      help: "Other cells weigh 1.",
      kind: "whole",
      min: 2,
      max: 1000,
      value: 10,
    },
    paints: true,
    apply: putOrClear("weights", undefined, 1),
  },
  {
    name: "Ignore",
    help: "Paint what need not be covered, such as a desk or a pool.",
    icon: () => weighted(floorLook(), 0),
    paints: true,
    apply: putOrClear("weights", 0, 1),
  },
  {
    name: "Forbid",
    help: `Paint where no ${device.unit[0]} may go. Paint again to erase.`,
    icon: () => forbidden(floorLook()),
    paints: true,
    apply: putOrClear("forbidden", 1),
  },
  {
    name: "Installed",
    help: `Add or remove a fixed ${device.unit[0]}.`,
    icon: () => deviceLook(device, true),
    field: device.field,
    apply: (edit, cell) => switchInstalled(device, edit, cell),
  },
  ...(device.tools ?? []),
];

/** @type {(device: Device) => Tool[]} Any of them drags a device. */
export const toolsFor = (device) =>
  strokesFor(device).map((tool) => ({ ...tool, mover: moverFor(device) }));
