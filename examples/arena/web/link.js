export const LEFT = "you left the match";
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
  #ticket; // {token, graceMs}
  #lost = false;
  #deadline;
  #retry;

  // params is {name, room}, and ticket is that of a seat to go back to, if there is one.
  // The listener has onMessage, onLost and onEnd.
  constructor(params, ticket, listener) {
    this.#params = params;
    this.#ticket = ticket;
    this.#listener = listener;
    if (ticket?.graceMs) {
      this.#redial();
      return;
    }
    this.#allow(ANSWER_MS, () => this.#end("the server does not answer"));
    this.#dial();
  }

  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  // leave waits for no answer, so it works with a silent server too.
  leave() {
    this.#end(LEFT);
  }

  #dial() {
    const url = new URL("ws", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    url.search = new URLSearchParams(this.#params);
    // The token goes in a header, because proxies log a URL.
    this.#socket = new WebSocket(url, ["arena", `token.${this.#ticket?.token ?? "new"}`]);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data), data);
    this.#socket.onclose = ({ reason }) => this.#closed(reason);
  }

  #receive(message, text) {
    if (message.type === "ticket") this.#ticket = message;
    this.#lost = false;
    this.#allow(SILENCE_MS, () => this.#lose());
    this.#listener.onMessage(message, text);
  }

  #closed(reason) {
    if (reason && !reason.startsWith("too slow")) this.#end(reason);
    else if (this.#lost) this.#retry = setTimeout(() => this.#dial(), RETRY_MS);
    else if (this.#ticket) this.#lose();
    else this.#end("the server is full, restarting or out of reach");
  }

  #lose() {
    this.#hangUp(BACK_SOON);
    this.#redial();
    this.#listener.onLost();
  }

  // redial keeps one attempt open at a time. A stalled server would answer several in
  // any order, and a stale one could take the seat.
  #redial() {
    this.#lost = true;
    this.#allow(this.#ticket?.graceMs ?? 0, () => this.#end("connection lost"));
    if (this.#ticket?.graceMs) this.#dial();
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
