// Everything else that the page does is in package page.
import "./wasm_exec.js";

try {
  const go = new Go();
  const [settings, { instance }] = await Promise.all([
    fetch("settings.json").then((response) => response.text()),
    WebAssembly.instantiateStreaming(fetch("duel.wasm"), go.importObject),
  ]);
  go.argv = ["duel", settings];
  go.run(instance);
} catch (error) {
  document.getElementById("status").textContent = `The game could not be loaded (${error.message}). Reload to try again.`;
}
