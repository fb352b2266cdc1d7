// An example in a browser's tab, seen as a player sees it: by its pixels.

import { PNG } from "pngjs";

/** @typedef {{ x: number, y: number, width: number, height: number }} Area In the canvas, in pixels. */

const VIEWPORT = { width: 1120, height: 666 };
/** The page's line of links, above the canvas. */
const TOP = 36;
/** Drawn in software, a frame can take seconds. */
const PATIENCE_MS = 300_000;
/** Of 255. Less is dither. */
const VISIBLE_CHANGE = 24;

export class Game {
  /** What the page logged as an error, or threw. @type {string[]} */
  errors = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      // Bevy logs every level by `console.log`.
      const failed = message.type() === "error" || message.text().startsWith("%cERROR");
      if (failed) this.errors.push(message.text());
    });
  }

  /** @param {import("playwright-core").Browser} browser @param {string} address */
  static async open(browser, address) {
    const game = new Game(await browser.newPage({ viewport: VIEWPORT }));
    await game.page.goto(address);
    await game.page.getByText("Loading").waitFor({ state: "hidden" });
    return game;
  }

  /** Lets this many frames pass. @param {number} count */
  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** @param {number} x @param {number} y */
  async point(x, y) {
    await this.page.mouse.move(x, y + TOP);
    await this.frames(1);
  }

  /** Holds a button down from one point to another. @param {[number, number]} from @param {[number, number]} to @param {"left" | "right"} button */
  async drag(from, to, button = "left") {
    await this.point(...from);
    await this.page.mouse.down({ button });
    await this.frames(1);
    await this.point(...to);
    await this.page.mouse.up({ button });
    await this.frames(1);
  }

  /** @param {string} [path] Where to save it too. */
  async picture(path) {
    return PNG.sync.read(await this.page.screenshot({ path }));
  }
}

/** @param {PNG} picture @param {Area} area */
function pixels(picture, { x, y, width, height }) {
  return Array.from({ length: width * height }, (_, index) => {
    const at = 4 * ((TOP + y + Math.floor(index / width)) * picture.width + x + (index % width));
    return picture.data.subarray(at, at + 3);
  });
}

/** How many colours an area has. @param {PNG} picture @param {Area} area */
export function colours(picture, area) {
  return new Set(pixels(picture, area).map(String)).size;
}

/** How many pixels of an area differ. @param {PNG} before @param {PNG} after @param {Area} area */
export function changed(before, after, area) {
  const old = pixels(before, area);
  const differs = (/** @type {Buffer} */ pixel, /** @type {number} */ index) =>
    pixel.some((value, channel) => Math.abs(value - (old[index]?.[channel] ?? 0)) > VISIBLE_CHANGE);
  return pixels(after, area).filter(differs).length;
}
