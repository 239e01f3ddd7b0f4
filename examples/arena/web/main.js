// The page only sends input and shows snapshots; the server decides everything.
// Names come from other people, so they go through textContent and fillText, never markup.
import { Controls } from "./controls.js";
import { Link } from "./link.js";
import { Players } from "./players.js";
import { Timeline } from "./timeline.js";
import { View } from "./view.js";

const $ = (id) => document.getElementById(id);
const view = new View($("view"), $("map"));
const controls = new Controls({
  surface: $("view"), stick: $("stick"), dashButton: $("dash"), playerOnScreen: () => view.playerOnScreen,
});
let match = null; // {link, players, timeline, welcome, result, sent, board} from Play to its end

// The tab's {name, room, token} outlive a reload. Where storage is blocked, they do not.
const saved = {
  load() {
    try { return JSON.parse(sessionStorage.getItem("arena")) ?? {}; } catch { return {}; }
  },
  store(token) {
    try { sessionStorage.setItem("arena", JSON.stringify({ ...form(), token })); } catch { /* see above */ }
  },
};

const form = () => ({ name: $("name").value, room: $("room").value.trim() });

const [query, before] = [new URLSearchParams(location.search), saved.load()];
for (const field of ["name", "room"]) {
  $(field).value = (before.token ? before[field] : query.get(field) ?? before[field]) ?? "";
}
if (before.token) join(before.token);

$("lobby").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!match) join("new");
});
$("leave").addEventListener("click", () => match?.link.leave());
addEventListener("keydown", ({ code }) => {
  if (code === "Escape") match?.link.leave();
});
// After Back, a browser may freeze the page with its socket open. A reload never does.
addEventListener("pagehide", ({ persisted }) => {
  if (persisted) match?.link.leave();
});

function join(token) {
  match = { players: new Players(), timeline: new Timeline() };
  match.link = new Link({ ...form(), token }, {
    onMessage: receive,
    onLost: () => notify("Connection lost. Trying to rejoin…"),
    onEnd: end,
  });
  $("play").textContent = "Joining…";
  $("play").disabled = true;
}

function receive(message) {
  switch (message.type) {
    case "welcome":
      Object.assign(match, { welcome: message, timeline: new Timeline(), sent: null });
      $("room-name").textContent = message.room;
      notify("");
      show({ playing: true });
      break;
    case "ticket":
      saved.store(message.token);
      break;
    case "roster":
      match.players.update(message.names, match.welcome.you);
      break;
    case "snapshot":
      match.timeline.add(message, performance.now());
      updateHud(message);
      sendInput(); // with each snapshot, so at most 20 times a second
      break;
    case "shutdown":
      notify(message.early ? "The server is shutting down, so this match ends early." : "The server shuts down after this match.");
      break;
    case "result":
      match.result = message;
      break;
  }
}

function sendInput() {
  const input = JSON.stringify(controls.take());
  if (input !== match.sent) match.link.send(input);
  match.sent = input;
}

function end(reason) {
  $("status").textContent = `${reason[0].toUpperCase()}${reason.slice(1)}.`;
  listScores($("result"), match.result?.scores ?? []);
  $("play").textContent = match.welcome ? "Play again" : "Try again";
  $("play").disabled = false;
  match = null;
  saved.store(null);
  show({ playing: false });
}

function show({ playing }) {
  $("lobby").hidden = playing;
  $("hud").hidden = !playing;
  controls.enable(playing);
}

function notify(text) {
  $("notice").textContent = text;
  $("notice").hidden = !text;
}

function updateHud({ leftMs, wind, charge, scores }) {
  const seconds = Math.ceil(leftMs / 1000);
  $("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  $("wind").textContent = ["« gust", "calm", "gust »"][Math.sign(wind) + 1];
  $("dash").style.setProperty("--charge", `${charge}%`);

  const rows = scores.map(([id, score]) => ({ name: match.players.nameOf(id), score, colour: match.players.colourOf(id) }));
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
  if (state) view.draw(state, match.welcome, match.players, now);
  else view.drawEmpty(now);
});
