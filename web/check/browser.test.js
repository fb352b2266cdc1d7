// Plays the examples in headless Chromium, and leaves their pictures in target/screenshots.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Game, changed, colours } from "./game.js";
import { ROOT, TARGET, launch, serve } from "./host.js";

const site = await serve();
process.on("exit", site.stop);
const browser = await launch();
after(async () => {
  site.stop();
  await browser.close();
});

/** Between the two windows. */
const SCENE = { x: 300, y: 170, width: 540, height: 400 };
/** The number beside the panel's first slider. */
const ITERATIONS = { x: 132, y: 56, width: 30, height: 13 };
/** The panel's bars, one for each iteration of the engine's last step. */
const BARS = { x: 19, y: 312, width: 250, height: 42 };

/** How to disturb each example. @type {Record<string, (game: Game) => Promise<void>>} */
const SHOTS = {
  stacked_boxes: (game) => game.drag([610, 370], [610, 370], "right"),
  cliff_chain: (game) => game.drag([620, 330], [620, 330], "right"),
  slingshot: (game) => game.page.keyboard.press("Space"),
};

for (const [name, shoot] of Object.entries(SHOTS)) {
  test(`${name} is drawn, takes more iterations, and shows a shot`, async (context) => {
    const game = await Game.open(browser, `${site.address}?example=${name}`);
    context.after(() => game.page.close());
    await game.frames(6);
    const before = await game.picture(`${TARGET}/screenshots/${name}-start.png`);
    assert.deepEqual(game.errors, []);
    assert.ok(colours(before, SCENE) > 500, "the scene is blank");

    await game.drag([24, 62], [50, 62]);
    await shoot(game);
    await game.frames(12);
    const later = await game.picture(`${TARGET}/screenshots/${name}.png`);
    assert.deepEqual(game.errors, []);
    assert.ok(changed(before, later, ITERATIONS) > 5, "the iterations are as they were");
    assert.ok(changed(before, later, BARS) > 200, "the engine has not stepped");
    assert.ok(changed(before, later, SCENE) > 500, "the shot is not seen");
  });
}

test("the page says when it has no such example", async () => {
  const game = await Game.open(browser, `${site.address}?example=missing`);
  assert.match(await game.page.getByRole("status").innerText(), /no example “missing”/);
});

test("the engine gives the same bits in a browser", async () => {
  const module = readFileSync(`${TARGET}/wasm32-unknown-unknown/web/cairn_same_bits.wasm`, "base64");
  const page = await browser.newPage();
  const hash = await page.evaluate(async (module) => {
    // All that it imports is for the clock that times its stages, which may stand still.
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
    const bytes = Uint8Array.from(atob(module), (letter) => letter.charCodeAt(0));
    const { exports } = (await WebAssembly.instantiate(bytes, imports)).instance;
    return BigInt.asUintN(64, /** @type {() => bigint} */ (exports.cairn_hash)());
  }, module);
  const recorded = readFileSync(`${ROOT}/crates/cairn_same_bits/hash.txt`, "utf8");
  assert.equal(hash, BigInt(`0x${recorded.trim()}`));
});
