// run downloads and runs a Go program, under a cover that shows the progress. The
// cover stays until the program dispatches "picture" on the window, and comes back
// with a way to try again if the program cannot load, or ends.
export async function run(address) {
  const cover = document.getElementById("loader"), bar = cover.querySelector("progress"), status = cover.querySelector("p");
  let trouble = "The game could not be downloaded. Check your connection.";
  addEventListener("picture", () => {
    trouble = "The game has stopped.";
    // The frame that drew the picture has yet to reach the screen.
    requestAnimationFrame(() => { cover.hidden = !cover.classList.contains("failed"); });
  }, { once: true });

  let reason;
  try {
    const [response] = await Promise.all([fetch(address), import("./wasm_exec.js")]);
    if (!response.ok) throw new Error(`${address}: ${response.status} ${response.statusText}`);
    const go = new Go(), downloaded = follow(response.clone(), bar), compiled = WebAssembly.instantiateStreaming(response, go.importObject);
    compiled.catch(() => {}); // it is awaited below, unless the download fails first
    await downloaded;
    trouble = "The game could not start. Some of its files did not load, or this browser cannot run it.";
    status.textContent = "Starting…";
    const lastErrors = keepStandardError();
    await go.run((await compiled).instance);
    reason = lastErrors();
  } catch (error) {
    reason = String(error);
  }
  status.textContent = trouble;
  cover.querySelector("pre").textContent = reason;
  cover.querySelector("button").onclick = () => location.reload();
  cover.classList.add("failed");
  cover.hidden = false;
  cover.querySelector("button").focus();
}

const stallSeconds = 20;

// follow moves the bar as a response arrives, and fails if that stalls. A server that
// compresses and does not tell the unpacked size gets a bar with no position.
async function follow(response, bar) {
  const { headers } = response, reader = response.body.getReader();
  const size = Number(headers.get(headers.has("Content-Encoding") ? "Unpacked-Length" : "Content-Length"));
  for (let received = 0; ;) {
    const { done, value } = await new Promise((resolve, reject) => {
      const stalled = setTimeout(() => reject(new Error(`nothing has arrived for ${stallSeconds} seconds`)), stallSeconds * 1000);
      reader.read().then(resolve, reject).finally(() => clearTimeout(stalled));
    });
    if (done) return;
    received += value.length;
    if (size) bar.value = received / size;
  }
}

// keepStandardError returns a function that gives the end of what the program has
// written there, which is where its error or its panic goes.
function keepStandardError() {
  const write = fs.writeSync, decoder = new TextDecoder();
  let kept = "";
  fs.writeSync = (descriptor, bytes) => {
    if (descriptor === 2) kept = (kept + decoder.decode(bytes, { stream: true })).slice(-4000);
    return write(descriptor, bytes);
  };
  return () => kept;
}
