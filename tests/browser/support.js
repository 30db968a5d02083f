// Starts the real service and headless browsers.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { after, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true };

/** Starts a service that ends with this process at the latest. */
export async function startService(...flags) {
  const program = resolve(ROOT, process.env.BUILD ?? "build", "gridsolve");
  const child = spawn(program, ["--port", "0", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  const stop = () => child.kill();
  process.on("exit", stop);
  const url = await new Promise((found, failed) => {
    let said = "";
    child.stderr.on("data", (chunk) => {
      const address = (said += chunk).match(/http:\/\/\S+:\d+\//);
      if (address) found(address[0]);
    });
    child.on("error", failed).on("exit", () => failed(new Error(`No service: ${said}`)));
  });
  return { url, stop };
}

// The long cap lets a slow machine finish every proof that a test waits for.
const service = await startService("--max-time-ms", "20000");
export const SERVICE = service.url;

const onPath = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

const LAUNCHERS = {
  // The headless shell opens a page for a third of the work that the whole browser takes.
  chromium: () =>
    chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") }),
  // Only the whole browser has a back/forward cache.
  cachingChromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      ignoreDefaultArgs: ["--disable-back-forward-cache"],
    }),
  // This channel drives a stock Firefox, through WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    }),
};
const launched = {};

/** Like `describe`, and ends the service and the browsers afterwards. A file has one suite. */
export function suite(name, tests) {
  describe(name, () => {
    after(async () => {
      service.stop();
      for (const browser of Object.values(launched)) await (await browser).close();
    });
    tests();
  });
}

/** A page that fails its test on an uncaught error or a breach of the Content-Security-Policy. */
export async function openPage(t, url, { browser = "chromium", ...device } = {}) {
  const running = await (launched[browser] ??= LAUNCHERS[browser]());
  const context = await running.newContext({ ...DESKTOP, ...device });
  context.setDefaultTimeout(30_000);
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

/** Holds back the next request whose address matches. The function returned awaits its route. */
export async function holdNext(page, address) {
  let hold;
  const held = new Promise((found) => (hold = found));
  let count = 0;
  await page.route(address, (route) => (count++ === 0 ? hold(route) : route.continue()));
  return () => held;
}

export const filled = (rows, cols, value = 0) =>
  Array.from({ length: rows }, () => Array(cols).fill(value));

/** The service's own reply to a request. */
export const post = async (path, request) =>
  (await fetch(SERVICE + path, { method: "POST", body: JSON.stringify(request) })).json();
