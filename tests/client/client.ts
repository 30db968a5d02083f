// Calls the service at the URL given through the types that openapi-typescript makes of
// openapi.yaml, and prints what it got as JSON.
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];

const client = createClient<paths>({ baseUrl: process.argv[2] });

// The type of `data` includes string, for the formats other than JSON.
function dataOf<Json extends object>(result: { data?: Json | string; error?: Schemas["Problem"] }) {
  if (typeof result.data !== "object") throw new Error(result.error?.detail ?? "not JSON");
  return result.data;
}

const query = { rows: 6, cols: 8, seed: 1 };
const map = dataOf(await client.GET("/lights/random", { params: { query } }));
const board = dataOf(await client.GET("/toggle/random", { params: { query } }));
const plan = dataOf(await client.GET("/cctv/random", { params: { query } }));

const lights = dataOf(await client.POST("/lights", { body: map }));
const toggle = dataOf(await client.POST("/toggle", { body: board }));
const cctv = dataOf(await client.POST("/cctv", { body: { ...plan, time_limit_ms: 2000 } }));
const stuck = dataOf(await client.POST("/toggle", { body: { grid: ["O#"] } }));
const refused = await client.POST("/cctv", { body: { grid: [[7]] } });

// `status` tells the kinds of reply apart.
if (lights.status === "infeasible" || toggle.status === "infeasible") throw new Error("unsolved");
if (stuck.status !== "infeasible") throw new Error("solved");
lights.lamps satisfies number[][] | undefined;
toggle.presses satisfies number[][] | undefined;
[[0, 0, "NE"]] satisfies Schemas["CctvSolution"]["cameras"];
// @ts-expect-error: no facing is spelled so
[[0, 0, "EN"]] satisfies Schemas["CctvSolution"]["cameras"];
// @ts-expect-error: an infeasible reply has no bound
stuck.lower_bound;

console.log(
  JSON.stringify({
    solves: [
      ["lights", map.grid, lights],
      ["toggle", board.grid, toggle],
      ["cctv", plan.grid, cctv],
    ],
    conflict: stuck.conflict,
    refusal: refused.error?.code,
  }),
);
