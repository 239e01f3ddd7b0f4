const ANSWER_MS = 6000; // for a new connection's first message
const SILENCE_MS = 3000; // after that, when snapshots should come 20 times a second
const RETRY_MS = 1000;
const [GOODBYE, BACK_SOON] = [1000, 4000]; // close codes; after any but the first, the seat is kept

// Link is a player's connection for one match. It notices a server that has gone
// silent, which a websocket can take minutes to do, and rejoins while the seat is kept.
export class Link {
  #params;
  #listener;
  #socket = null;
  #graceMs = null; // known once there is a ticket
  #lost = false;
  #deadline;
  #retry;

  // params is {name, room, token}. The listener has onMessage, onLost and onEnd.
  constructor(params, listener) {
    this.#params = params;
    this.#listener = listener;
    this.#allow(ANSWER_MS, () => this.#end("the server does not answer"));
    this.#dial();
  }

  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  // leave waits for no answer, so it works with a silent server too.
  leave() {
    this.#end("you left the match");
  }

  #dial() {
    const url = new URL("ws", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    url.search = new URLSearchParams(this.#params);
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ reason }) => this.#closed(reason);
  }

  #receive(message) {
    if (message.type === "ticket") {
      this.#params = { ...this.#params, token: message.token };
      this.#graceMs = message.graceMs;
    }
    this.#lost = false;
    this.#allow(SILENCE_MS, () => this.#lose());
    this.#listener.onMessage(message);
  }

  #closed(reason) {
    if (reason && !reason.startsWith("too slow")) this.#end(reason);
    else if (this.#lost) this.#retry = setTimeout(() => this.#dial(), RETRY_MS);
    else if (this.#graceMs !== null) this.#lose();
    else this.#end("the server is full, restarting or out of reach");
  }

  // lose keeps one attempt open at a time. A stalled server would answer several in
  // any order, and a stale one could take the seat.
  #lose() {
    this.#hangUp(BACK_SOON);
    this.#lost = true;
    this.#allow(this.#graceMs ?? 0, () => this.#end("connection lost"));
    if (this.#graceMs) this.#dial();
    this.#listener.onLost();
  }

  #end(reason) {
    this.#hangUp(GOODBYE);
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    this.#listener.onEnd(reason);
  }

  #hangUp(code) {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(code);
    this.#socket = null;
  }

  #allow(ms, then) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(then, ms);
  }
}
