import assert from "node:assert/strict";
import { it } from "node:test";
import { PHONE, openTab, shell, suite } from "./support.js";

const WHITE = [255, 255, 255];
const MARK = [79, 216, 255];
const WALL = [107, 118, 144];
const BLIND = [255, 164, 59];

const zeros = (rows, cols) => Array.from({ length: rows }, () => Array(cols).fill(0));
const replyTo = async (tab) => JSON.parse(await shell(await tab.text("curl")));

/** Runs in the page: makes seeded edits, and returns each map with the lamps that should make it. */
async function editAtRandom() {
  const { Grid } = await import("./playground/grid.js");
  const { buildWall, removeWall, switchLamp } = await import("./playground/lights-edit.js");
  let state = 1;
  const below = (n) => (state = (state * 48271) % 2147483647) % n;
  const grid = new Grid(6, 7);
  return Array.from({ length: 600 }, () => {
    const before = [...grid.cells];
    const [edit, cell, brightness] = [
      [buildWall, removeWall, removeWall, switchLamp][below(4)],
      below(42),
      below(9),
    ];
    edit(grid, cell, brightness);
    return { before, edit: edit.name, cell, brightness, after: [...grid.cells] };
  });
}

/** The same edit by the rules alone: change the set of lamps and walls, then light it all anew. */
function editByTheRules({ before, edit, cell, brightness }) {
  const around = (map, i) =>
    [map[i - 7], map[i + 7], i % 7 > 0 ? map[i - 1] : 0, i % 7 < 6 ? map[i + 1] : 0].map(
      (v) => v ?? 0,
    );
  let map = before.map((v, i) => (v > 0 && Math.max(...around(before, i)) > v ? 0 : v));
  if (edit === "buildWall") map[cell] = -1;
  if (edit === "removeWall") map[cell] = Math.max(map[cell], 0);
  if (edit === "switchLamp") map[cell] = map[cell] > 0 ? 0 : brightness;
  for (let step = 0; step < 9; step++) {
    map = map.map((v, i, old) => (v < 0 ? v : Math.max(v, Math.max(...around(old, i)) - 1)));
  }
  return map;
}

suite("editing", () => {
  it("/lights opens solved, with the reply's lamps drawn", async (t) => {
    const tab = await openTab(t, "lights");
    const { lamps } = await replyTo(tab);
    assert.equal(await tab.text("headline"), `${lamps.length} lamps`);
    assert.equal(await tab.text("verdict"), "Proven minimum");
    assert.match(await tab.text("timing"), /^Solved in .*s\.$/);
    assert.deepEqual(
      await tab.cellsColored(WHITE, 0.2),
      lamps.map(([row, col]) => [row, col]),
    );
  });

  it("/lights forms a map from lamps and walls, and undoes a stroke at a time", async (t) => {
    const tab = await openTab(t, "lights");
    await tab.setSize(2, 4);
    await tab.click("Blank");
    assert.equal((await tab.result()).headline, "0 lamps");
    await tab.page.locator("#brightness").fill("4");
    assert.equal((await tab.stroke([0, 0])).headline, "1 lamp");
    const lit = await tab.grid();
    assert.equal(JSON.stringify(lit), "[[4,3,2,1],[3,2,1,0]]");
    await tab.click("Wall");
    await tab.stroke([0, 1], [1, 1]);
    assert.equal(JSON.stringify(await tab.grid()), "[[4,-1,0,0],[3,-1,0,0]]");
    await tab.click("Undo");
    assert.deepEqual(await tab.grid(), lit);
  });

  it("/lights edits agree with lighting the whole map anew", async (t) => {
    const { page } = await openTab(t, "lights");
    for (const step of await page.evaluate(editAtRandom)) {
      assert.deepEqual(step.after, editByTheRules(step), JSON.stringify(step));
    }
  });

  it("/lights marks and explains a conflict", async (t) => {
    const tab = await openTab(t, "lights");
    await tab.load(zeros(3, 3));
    await tab.click("Set cell");
    assert.equal((await tab.stroke([1, 1])).state, "infeasible");
    const { reason, conflict } = await replyTo(tab);
    assert.equal(await tab.text("detail"), reason);
    await tab.click("Set cell");
    await tab.frame();
    assert.deepEqual(await tab.cellsColored(MARK, 0.42), conflict);
  });

  it("/toggle draws its presses, and its hints clear the board in that many", async (t) => {
    const tab = await openTab(t, "toggle");
    const { presses } = await replyTo(tab);
    assert.deepEqual(await tab.cellsColored(MARK, 0.15), presses);
    await tab.page.getByLabel("Show solution").uncheck();
    await tab.frame();
    assert.deepEqual(await tab.cellsColored(MARK, 0.15), []);
    for (let left = presses.length; left > 0; left--) {
      assert.equal((await tab.result()).answer, left);
      await tab.page.keyboard.press("h");
      await tab.page.keyboard.press("Space");
    }
    assert.equal((await tab.result()).headline, "0 presses");
    assert.ok((await tab.grid()).flat().every((bulb) => bulb === 0));
  });

  it("/toggle plays presses and edits single bulbs", async (t) => {
    const tab = await openTab(t, "toggle");
    await tab.load(zeros(2, 3));
    assert.equal((await tab.stroke([0, 0])).headline, "1 press");
    assert.equal(JSON.stringify(await tab.grid()), "[[1,1,0],[1,0,0]]");
    await tab.click("Edit bulbs");
    assert.equal((await tab.stroke([0, 0])).state, "infeasible");
    assert.equal(JSON.stringify(await tab.grid()), "[[0,1,0],[1,0,0]]");
  });

  it("/cctv draws as many blind cells as the answer says", async (t) => {
    const tab = await openTab(t, "cctv");
    const { state, answer } = await tab.result();
    assert.ok(state === "optimal" && answer > 0);
    assert.equal((await tab.cellsColored(BLIND, 0.3)).length, answer);
  });

  it("/cctv places and removes cameras and walls", async (t) => {
    const tab = await openTab(t, "cctv");
    await tab.load(zeros(3, 4));
    await tab.click("Camera 5");
    assert.equal((await tab.stroke([1, 0])).headline, "6 blind cells");
    await tab.click("Wall");
    assert.equal((await tab.stroke([0, 2], [2, 2])).answer, 5);
    assert.equal(JSON.stringify(await tab.grid()), "[[0,0,6,0],[5,0,6,0],[0,0,6,0]]");
    await tab.stroke([1, 2], [1, 0]);
    assert.equal(JSON.stringify(await tab.grid()), "[[0,0,6,0],[5,0,0,0],[0,0,6,0]]");
  });

  it("keeps each tab's grid", async (t) => {
    const tab = await openTab(t, "lights");
    await tab.load([[2, 1]]);
    await tab.page.getByRole("link", { name: "/toggle" }).click();
    await tab.page.getByRole("heading", { name: "Lights Out" }).waitFor();
    await tab.page.goBack();
    await tab.page.getByRole("heading", { name: "Find the lamps" }).waitFor();
    assert.deepEqual(await tab.grid(), [[2, 1]]);
  });

  it("edits by keyboard alone", async (t) => {
    const tab = await openTab(t, "cctv");
    await tab.load(zeros(3, 3));
    await tab.page.locator("#board").focus();
    const keys =
      "Home PageUp 6 Shift+ArrowRight Shift+ArrowRight ArrowDown 5 Enter ArrowDown Space";
    for (const key of [...keys.split(" "), "Control+z", "ArrowUp"])
      await tab.page.keyboard.press(key);
    await tab.result();
    assert.equal(JSON.stringify(await tab.grid()), "[[6,6,6],[0,0,5],[0,0,0]]");
    assert.equal(await tab.text("readout"), "[1, 2] camera of type 5, facing NESW");
  });

  it("edits by touch, and a pinch with either kind of tool only zooms", async (t) => {
    const tab = await openTab(t, "cctv", PHONE);
    await tab.load(zeros(6, 6));
    await tab.click("Wall");
    const at = await tab.locator();
    const screen = await tab.page.context().newCDPSession(tab.page);
    const touch = async (...steps) => {
      for (const [i, touchPoints] of [...steps, []].entries()) {
        const type = i === 0 ? "touchStart" : i < steps.length ? "touchMove" : "touchEnd";
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    await touch([at(0, 0)]);
    await touch([at(5, 1)], [at(5, 3)]);
    for (const tool of ["Wall", "Camera 1"]) {
      await tab.click(tool);
      await touch([at(2, 2), at(3, 3)], [at(1, 1), at(4, 4)]);
      await tab.page.locator("#board.zoomed").waitFor();
      await tab.page.locator("#board").press("0");
      await tab.page.locator("#board:not(.zoomed)").waitFor();
    }
    const walls = (await tab.grid()).flat().flatMap((value, cell) => (value ? [cell] : []));
    assert.deepEqual(walls, [0, 31, 32, 33]);
  });

  it("shows an edit from afar before the service has answered", async (t) => {
    const tab = await openTab(t, "cctv");
    await tab.click("Wall");
    await tab.setSize(200, 200);
    await tab.click("Blank");
    await tab.result();
    await tab.page.route(/cctv$/, () => {});
    const board = tab.page.locator("#board");
    const middle = () =>
      board.evaluate((c) => [
        ...c.getContext("2d").getImageData(c.width / 2 + 1, c.height / 2 + 1, 1, 1).data,
      ]);
    assert.deepEqual(await middle(), [...BLIND, 255]);
    const { width, height } = await board.boundingBox();
    await board.click({ position: { x: width / 2 + 1, y: height / 2 + 1 } });
    await tab.page.mouse.move(0, 0);
    await tab.frame();
    assert.deepEqual(await middle(), [...WALL, 255]);
  });

  it("zooms about the pointer and pans a 1000x1000 grid", async (t) => {
    const tab = await openTab(t, "toggle");
    const { mouse } = tab.page;
    await tab.click("1000 × 1000");
    assert.equal((await tab.result()).state, "optimal");
    const under = async (x, y) => {
      await mouse.move(x, y);
      await tab.frame();
      return JSON.parse((await tab.text("readout")).match(/\[.*\]/)[0]);
    };
    const [row, col] = await under(400, 300);
    await mouse.wheel(0, -4000);
    await tab.page.locator("#board.zoomed").waitFor();
    assert.deepEqual(await under(400, 300), [row, col]);
    await mouse.down();
    assert.deepEqual(await under(400 + 2 * 96, 300), [row, col]);
    await mouse.up();
    assert.deepEqual(await under(400, 300), [row, col - 2]);
  });
});
