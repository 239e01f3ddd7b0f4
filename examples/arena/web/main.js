// The page only sends wishes and shows snapshots; the server decides everything.
// Names come from other people, so they go through textContent and fillText, never markup.
import { Controls } from "./controls.js";
import { Timeline } from "./timeline.js";
import { View, colourOf } from "./view.js";

const $ = (id) => document.getElementById(id);
const view = new View($("view"));
const controls = new Controls($("view"), () => view.playerOnScreen);
let match = null; // {socket, welcome, names, timeline, result, sent, board} while connected

const query = new URLSearchParams(location.search);
$("name").value = query.get("name") ?? "";
$("room").value = query.get("room") ?? "";

$("lobby").addEventListener("submit", (event) => {
  event.preventDefault();
  const url = new URL("ws", location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  url.search = new URLSearchParams({ name: $("name").value, room: $("room").value });
  match = { socket: new WebSocket(url), names: {}, timeline: new Timeline() };
  match.socket.onmessage = ({ data }) => receive(JSON.parse(data));
  match.socket.onclose = leave;
  $("play").disabled = true;
});

addEventListener("keydown", ({ code }) => {
  if (code === "Escape") match?.socket.close(1000, "you left the match");
});

function receive(message) {
  switch (message.type) {
    case "welcome":
      match.welcome = message;
      $("room-name").textContent = message.room;
      show({ playing: true });
      break;
    case "roster":
      match.names = message.names;
      break;
    case "snapshot":
      match.timeline.add(message, performance.now());
      updateHud(message);
      sendInput(); // with each snapshot, so at most 20 times a second
      break;
    case "result":
      match.result = message;
      break;
  }
}

function sendInput() {
  const input = JSON.stringify(controls.take());
  if (input !== match.sent && match.socket.readyState === WebSocket.OPEN) {
    match.socket.send(input);
    match.sent = input;
  }
}

function leave({ reason }) {
  reason ||= match.welcome ? "the connection was lost" : "the server is full, restarting or out of reach";
  $("status").textContent = `${reason[0].toUpperCase()}${reason.slice(1)}.`;
  listScores($("result"), match.result?.scores ?? []);
  $("play").textContent = match.welcome ? "Play again" : "Try again";
  $("play").disabled = false;
  match = null;
  show({ playing: false });
}

function show({ playing }) {
  $("lobby").hidden = playing;
  $("hud").hidden = !playing;
  controls.enable(playing);
}

function updateHud({ leftMs, wind, scores }) {
  const seconds = Math.ceil(leftMs / 1000);
  $("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  $("wind").textContent = ["« gust", "calm", "gust »"][Math.sign(wind) + 1];

  const rows = scores.map(([id, score]) => ({ name: match.names[id], score, colour: colourOf(id, match.welcome.you) }));
  const board = JSON.stringify(rows.sort((a, b) => b.score - a.score));
  if (board !== match.board) listScores($("scores"), rows);
  match.board = board;
}

function listScores(list, rows) {
  list.replaceChildren(...rows.map(({ name, score, left, colour }) => {
    const [item, who, points] = ["li", "bdi", "b"].map((tag) => document.createElement(tag));
    who.textContent = left ? `${name} (left)` : name;
    points.textContent = score;
    item.style.setProperty("--colour", colour ?? "");
    item.append(who, points);
    return item;
  }));
}

requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const state = match?.timeline.at(now);
  if (state) view.draw(state, match.welcome, match.names, now);
  else view.drawEmpty(now);
});
