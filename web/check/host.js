// Starts the site's server and a browser.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

/** Runs the documented command, and waits for its address. */
export async function serve() {
  const command = ["run", "--locked", "--manifest-path", "web/Cargo.toml", "--", "--port=0"];
  const server = spawn("cargo", command, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    const address = line.match(/http:\S+/)?.[0];
    if (address) return { address, stop: () => server.kill() };
  }
  throw new Error("the site was not built");
}

/** Headless Chromium, which draws without a GPU. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = BROWSERS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("found no Chromium on PATH; install it, or set CHROMIUM to its path");
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  return chromium.launch({ executablePath, args });
}
