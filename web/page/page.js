// Lists the examples, and starts the one that the address names.

/** @param {string} text */
function showStatus(text) {
  document.querySelector("[role=status]")?.replaceChildren(text);
}

/** @param {string[]} examples @param {string | undefined} current */
function showLinks(examples, current) {
  for (const name of examples) {
    const link = document.createElement("a");
    link.href = `?example=${name}`;
    link.textContent = name.replaceAll("_", " ");
    link.ariaCurrent = name === current ? "page" : null;
    document.querySelector("nav")?.append(link);
  }
}

async function start() {
  /** @type {string[]} */
  const examples = await (await fetch("examples.json")).json();
  const name = new URLSearchParams(location.search).get("example") ?? examples[0];
  showLinks(examples, name);
  if (!name || !examples.includes(name)) throw new Error(`there is no example “${name}” here`);
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser lacks WebGL 2");

  /** @type {{ default: () => Promise<unknown> }} */
  const game = await import(`./${name}.js`);
  await game.default();
  showStatus("");
  document.querySelector("canvas")?.focus();
}

// A panic ends the game with a trap, and leaves its message in the console.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showStatus("The example stopped. The console has the cause.");
});

start().catch((/** @type {Error} */ error) => {
  showStatus(`Cannot start: ${error.message}`);
  throw error;
});
