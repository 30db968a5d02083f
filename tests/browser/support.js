// Starts the real service and a headless Chromium, and drives the playground as a user would.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { after, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 800 }, hasTouch: true, isMobile: true };

const program = resolve(ROOT, process.env.BUILD ?? "build", "gridsolve");
const service = spawn(program, ["--port", "0"], { stdio: ["ignore", "ignore", "pipe"] });
process.on("exit", () => service.kill());

/** The service's address. */
export const SERVICE = await new Promise((found, failed) => {
  let said = "";
  service.stderr.on("data", (chunk) => {
    const address = (said += chunk).match(/http:\/\/\S+:\d+\//);
    if (address) found(address[0]);
  });
  service.on("error", failed).on("exit", () => failed(new Error(`No service: ${said}`)));
});

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
});

/** Like `describe`, and ends the service and the browser afterwards. A file has one suite. */
export function suite(name, tests) {
  describe(name, () => {
    after(() => {
      service.kill();
      return browser.close();
    });
    tests();
  });
}

/** A page that fails its test on an uncaught error or a breach of the Content-Security-Policy. */
export async function openPage(t, url, device = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content.Security/.test(line.text()) && faults.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Another origin on loopback, for the length of a test. */
export async function serve(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}/`;
}

/** What a command that the page offers prints. */
export async function shell(command) {
  const env = { ...process.env, no_proxy: "127.0.0.1" };
  return (await promisify(execFile)("sh", ["-c", command], { env })).stdout;
}

/** A tab of the playground, once its first example is solved. */
export async function openTab(t, name, device = DESKTOP) {
  const tab = new Playground(await openPage(t, `${SERVICE}#${name}`, device));
  await tab.result();
  return tab;
}

export class Playground {
  constructor(page) {
    this.page = page;
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async frame() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits until no request is under way, and reads the result card. */
  async result() {
    const card = this.page.locator("#result[aria-busy=false]");
    const state = await card.getAttribute("data-state");
    await this.frame();
    const headline = await this.text("headline");
    return { state, headline, answer: parseInt(headline.replaceAll(",", "")) };
  }

  /** A small grid, as the curl command shows it. */
  async grid() {
    return JSON.parse((await this.text("curl")).match(/\{.*\}/)[0]).grid;
  }

  async paste(text) {
    await this.click("Open…");
    await this.page.getByRole("textbox", { name: "Grid" }).fill(text);
    await this.click("Solve");
  }

  async load(grid) {
    await this.paste(JSON.stringify(grid));
    return this.result();
  }

  async setSize(rows, cols) {
    await this.page.getByLabel("Rows").fill(`${rows}`);
    await this.page.getByLabel("Columns").fill(`${cols}`);
  }

  /** Maps a row and column, which may be fractions, to the window while the whole grid shows. */
  async locator() {
    const grid = await this.grid();
    const board = this.page.locator("#board");
    await board.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await board.boundingBox();
    const [rows, cols] = [grid.length, grid[0].length];
    const side = Math.min((width - 24) / cols, (height - 24) / rows, 96);
    return (row, col) => ({
      x: x + width / 2 + (col + 0.5 - cols / 2) * side,
      y: y + height / 2 + (row + 0.5 - rows / 2) * side,
    });
  }

  /** Clicks one cell, or drags through several. */
  async stroke(...cells) {
    const at = await this.locator();
    for (const [i, cell] of cells.entries()) {
      const { x, y } = at(...cell);
      await this.page.mouse.move(x, y);
      if (i === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    return this.result();
  }

  /** The cells that are drawn in a colour at an offset, in cells, to the right of their middle. */
  async cellsColored(color, offset) {
    const at = await this.locator();
    const cells = (await this.grid()).flatMap((row, r) => row.map((_, c) => [r, c]));
    const colors = await this.page.locator("#board").evaluate(
      (canvas, points) => {
        const { left, top } = canvas.getBoundingClientRect();
        const context = canvas.getContext("2d");
        return points.map(({ x, y }) => context.getImageData(x - left, y - top, 1, 1).data.join());
      },
      cells.map(([row, col]) => at(row, col + offset)),
    );
    return cells.filter((_, i) => colors[i] === `${color},255`);
  }
}
