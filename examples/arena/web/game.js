// loadGame starts package client, and resolves to its methods, or to null if it cannot
// be had. Times are in milliseconds, and messages are the protocol's text.
export async function loadGame() {
  try {
    const wasm = fetch("client.wasm");
    await import("./wasm_exec.js");
    const go = new Go();
    const { instance } = await WebAssembly.instantiateStreaming(wasm, go.importObject);
    go.run(instance);
  } catch (error) {
    console.warn(error);
    return null;
  }
  return {
    // begin starts a match. take returns the controls' input, and send sends a message.
    begin: (welcome, take, send) => arenaGame.begin(welcome, () => JSON.stringify(take()), send),
    receive: (now, snapshot) => arenaGame.receive(now, snapshot),
    // frame sends the input that is due, and returns the picture, or null while there is none.
    frame: (now) => JSON.parse(arenaGame.frame(now)),
  };
}
