import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";
import { SERVICE, openTab, shell, suite } from "./support.js";

/** Holds back the next request whose address matches. The function returned awaits its route. */
async function holdNext(page, address) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  let count = 0;
  await page.route(address, (route) => (count++ === 0 ? hold(route) : route.continue()));
  return () => held;
}

async function download(tab, name) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.click(name)]);
  return readFile(await file.path());
}

async function chooseFile(tab, text) {
  await tab.click("Open…");
  const [chooser] = await Promise.all([
    tab.page.waitForEvent("filechooser"),
    tab.click("Choose a file…"),
  ]);
  await chooser.setFiles({ name: "grid", mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab.page.locator("#open-dialog").waitFor({ state: "hidden" });
}

suite("requests", () => {
  it("opens a file in each accepted form, whatever options it holds", async (t) => {
    const tab = await openTab(t, "toggle");
    for (const [text, grid] of [
      ["OO#\nO##\n", "[[1,1,0],[1,0,0]]"],
      ["\ufeff0;1;1\r\n0;0;1\r\n", "[[0,1,1],[0,0,1]]"],
      ["1 2\n1 1\n", "[[1,1]]"],
      ['\ufeff{"grid": ["O#"], "format": "png"}', "[[1,0]]"],
      ['{"grid": [[true]], "echo": false}', "[[1]]"],
    ]) {
      await chooseFile(tab, text);
      assert.equal(JSON.stringify(await tab.grid()), grid);
    }
  });

  it("takes a paste or a dropped file anywhere on the page", async (t) => {
    const tab = await openTab(t, "lights");
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.page.evaluate(() => navigator.clipboard.writeText("1\t2\t1\n0\t1\t0"));
    await tab.page.keyboard.press("Control+v");
    assert.equal((await tab.result()).headline, "1 lamp");
    const dataTransfer = await tab.page.evaluateHandle(() => {
      const data = new DataTransfer();
      data.items.add(new File(["[[1, 0, 1]]"], "map.json"));
      return data;
    });
    await tab.page.dispatchEvent("#board", "drop", { dataTransfer });
    assert.equal((await tab.result()).headline, "2 lamps");
  });

  it("shows the server's detail for a bad paste, as text, and keeps the grid", async (t) => {
    const tab = await openTab(t, "lights");
    const before = await tab.grid();
    for (const body of ["1 2 3\n4 5\n", '{"grid": [[1]], "<b>bold</b>": 1}', ""]) {
      const { detail } = await (await fetch(`${SERVICE}lights`, { method: "POST", body })).json();
      await tab.paste(body);
      assert.equal(await tab.page.getByRole("alert").textContent(), detail);
      assert.equal(await tab.page.locator("#open-error *").count(), 0);
      await tab.click("Close");
    }
    assert.deepEqual(await tab.grid(), before);
  });

  it("makes a random grid, and copies a command that gives the downloaded reply", async (t) => {
    const tab = await openTab(t, "lights");
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.setSize(7, 9);
    await tab.click("Random");
    await tab.result();
    await tab.click("Copy curl");
    const command = await tab.page.evaluate(() => navigator.clipboard.readText());
    const reply = (await download(tab, "Download the reply")).toString();
    assert.equal(await shell(command), reply);
    const { grid } = JSON.parse(await download(tab, "Download the grid"));
    assert.deepEqual([grid.length, grid[0].length], [7, 9]);
    assert.equal((await download(tab, "Download a PNG")).toString("latin1", 1, 4), "PNG");
  });

  it("names a file in the command for a large grid", async (t) => {
    const tab = await openTab(t, "cctv");
    await tab.setSize(60, 60);
    await tab.click("Blank");
    assert.equal((await tab.result()).headline, "3,600 blind cells");
    assert.match(await tab.text("curl"), /@cctv-grid\.json/);
    assert.ok(await tab.page.getByText("Download it first").isVisible());
  });

  it("solves every example", async (t) => {
    for (const name of ["lights", "toggle", "cctv"]) {
      const tab = await openTab(t, name);
      await tab.page.locator("#time-limit").fill("200");
      for (const example of await tab.page.locator("#examples button").allTextContents()) {
        await tab.click(example);
        const expected = example === "Impossible" ? /^infeasible$/ : /^(optimal|feasible)$/;
        assert.match((await tab.result()).state, expected, `${name}: ${example}`);
        assert.equal(await tab.text("source-error"), "");
      }
    }
  });

  it("states the gap of an unproven answer", async (t) => {
    const tab = await openTab(t, "toggle");
    const json = { status: "feasible", answer: 2000, lower_bound: 1950, presses: [] };
    await tab.page.route(/toggle$/, (route) => route.fulfill({ json }));
    assert.equal((await tab.stroke([0, 0])).headline, "2,000 presses");
    assert.equal(await tab.text("verdict"), "Not proven");
    assert.match(await tab.text("detail"), /at least 1,950, a gap of 50 \(2\.5%\)/);
  });

  it("shows progress, cancels, and solves again", async (t) => {
    const tab = await openTab(t, "lights");
    await holdNext(tab.page, /lights\?time_limit_ms=2500$/);
    await tab.page.locator("#time-limit").fill("2500");
    await tab.page.keyboard.press("Enter");
    await tab.page.getByText(/s of at most 2\.5\ss/).waitFor();
    assert.ok((await tab.page.getByRole("progressbar").evaluate((bar) => bar.value)) > 0);
    await Promise.all([tab.page.waitForEvent("requestfailed"), tab.click("Cancel")]);
    assert.equal((await tab.result()).state, "failed");
    await tab.click("Solve again");
    assert.equal((await tab.result()).state, "optimal");
  });

  it("never lets a late reply or a late grid replace a newer one", async (t) => {
    const tab = await openTab(t, "lights");
    // With aborting disabled, the late replies really arrive.
    await tab.page.evaluate(() => {
      const { fetch } = window;
      window.fetch = (url, init) => fetch(url, { ...init, signal: undefined });
    });
    await tab.load([[0, 0, 0, 0, 0]]);
    await tab.page.locator("#brightness").fill("1");
    const solve = await holdNext(tab.page, /lights$/);
    const generate = await holdNext(tab.page, /random/);
    const { x, y } = (await tab.locator())(0, 0);
    await tab.page.mouse.click(x, y);
    await solve();
    await tab.click("Random");
    assert.equal((await tab.stroke([0, 4])).headline, "2 lamps");
    for (const route of [await solve(), await generate()]) {
      await Promise.all([tab.page.waitForEvent("requestfinished"), route.continue()]);
      await tab.frame();
    }
    assert.equal((await tab.result()).headline, "2 lamps");
    assert.deepEqual(await tab.grid(), [[1, 0, 0, 0, 1]]);
  });

  it("explains a refused option, a proxy's error and a service that is down", async (t) => {
    const tab = await openTab(t, "toggle");
    await tab.page.getByText("Seed and densities").click();
    await tab.page.getByLabel("presses").fill("2");
    await tab.click("Random");
    assert.match(await tab.page.getByRole("alert").textContent(), /presses/);
    await tab.page.route(/toggle$/, (route) =>
      route.fulfill({ status: 502, body: "<h1>Bad</h1>" }),
    );
    await tab.stroke([0, 0]);
    assert.match(await tab.text("detail"), /status 502/);
    await tab.page.route(/toggle$/, (route) => route.abort());
    await tab.stroke([0, 0]);
    assert.match(await tab.text("detail"), /cannot be reached/);
  });
});
