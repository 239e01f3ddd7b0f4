// The page sends input and draws; the server decides everything.
// Names come from other people, so they go through textContent and fillText, never markup.
import { Controls } from "./controls.js";
import { loadGame } from "./game.js";
import { LEFT, Link } from "./link.js";
import { Players } from "./players.js";
import { Seats } from "./seats.js";
import { View } from "./view.js";

const $ = (id) => document.getElementById(id);
const view = new View($("view"), $("map"));
const controls = new Controls({
  surface: $("view"), stick: $("stick"), dashButton: $("dash"), playerOnScreen: () => view.playerOnScreen,
});
const seats = new Seats();
const loading = loadGame();
let match = null; // {link, game, players, welcome, result, board} from Play to its end

const form = () => ({ name: $("name").value, room: $("room").value.trim() });

const query = Object.fromEntries(new URLSearchParams(location.search));
const kept = seats.own() ?? seats.abandoned(query);
for (const field of ["name", "room"]) $(field).value = kept?.[field] ?? query[field] ?? seats.lastForm()[field] ?? "";
if (kept) join(kept);

$("lobby").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!$("play").disabled) join(seats.abandoned(form()));
});
$("leave").addEventListener("click", () => match?.link.leave());
// A browser makes no click of a tap while another finger is down.
$("leave").addEventListener("pointerup", ({ isPrimary, clientX, clientY }) => {
  if (!isPrimary && document.elementFromPoint(clientX, clientY) === $("leave")) match?.link.leave();
});
addEventListener("keydown", ({ code }) => {
  if (code === "Escape") match?.link.leave();
});
// After Back, a browser may freeze the page with its socket open. A reload never does.
addEventListener("pagehide", ({ persisted }) => {
  if (persisted) match?.link.leave();
});

async function join(ticket) {
  $("play").textContent = "Joining…";
  $("play").disabled = true;
  const game = await loading;
  if (!game) {
    showLobby("the game could not be loaded; reload the page to try again", "Play");
    return;
  }
  match = { game, players: new Players() };
  match.link = new Link(form(), ticket, {
    onMessage: receive,
    onLost: () => notify("Connection lost. Trying to rejoin…"),
    onEnd: end,
  });
}

function receive(message, text) {
  switch (message.type) {
    case "welcome":
      match.welcome = message;
      match.game.begin(text, () => controls.take(), (input) => match.link.send(input));
      $("room-name").textContent = `${message.public ? "Public room" : "Room"} ${message.room}`;
      notify("");
      show({ playing: true });
      break;
    case "ticket":
      seats.hold({ ...form(), token: message.token, graceMs: message.graceMs });
      break;
    case "roster":
      match.players.update(message, match.welcome.you);
      break;
    case "snapshot":
      match.game.receive(performance.now(), text);
      updateHud(message);
      seats.beat();
      // A hidden tab has no frames, and the server must still hear that its keys are up.
      if (document.hidden) match.game.frame(performance.now());
      break;
    case "shutdown":
      notify(message.early ? "The server is shutting down, so this match ends early." : "The server shuts down after this match.");
      break;
    case "result":
      match.result = message;
      break;
  }
}

function end(reason) {
  listScores($("result"), match.result?.scores ?? []);
  showLobby(reason, match.welcome || match.result ? "Play again" : "Try again");
  if (match.welcome && reason !== LEFT) ignoreLateTaps();
  match = null;
  seats.release(form());
}

function showLobby(reason, button) {
  $("status").textContent = `${reason[0].toUpperCase()}${reason.slice(1)}.`;
  $("play").textContent = button;
  $("play").disabled = false;
  show({ playing: false });
}

// The lobby appears under a thumb that is still tapping Dash. It takes no input until
// that has stopped for a second, or for three seconds in all.
function ignoreLateTaps() {
  const listening = new AbortController();
  const lastChance = performance.now() + 3000;
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      $("lobby").inert = false;
      listening.abort();
    }, Math.min(1000, lastChance - performance.now()));
  };
  $("lobby").inert = true;
  addEventListener("pointerdown", wait, { signal: listening.signal });
  wait();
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

  const { players } = match;
  const rows = [
    ...scores.map(([id, score]) => ({ name: players.nameOf(id), score, colour: players.colourOf(id) })),
    ...Object.entries(players.away).map(([id, row]) => ({ ...row, away: true, colour: players.colourOf(Number(id)) })),
  ];
  const board = JSON.stringify(rows.sort((a, b) => b.score - a.score));
  if (board !== match.board) listScores($("scores"), rows);
  match.board = board;
}

function listScores(list, rows) {
  list.replaceChildren(...rows.map(({ name, score, left, away, colour }) => {
    const [item, who, note, points] = ["li", "bdi", "i", "b"].map((tag) => document.createElement(tag));
    who.textContent = name;
    note.textContent = left ? "(left)" : "(away)";
    item.classList.toggle("away", Boolean(away));
    points.textContent = score;
    item.style.setProperty("--colour", colour ?? "");
    item.append(who, ...(left || away ? [note] : []), points);
    return item;
  }));
}

requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const picture = match?.welcome && match.game.frame(now);
  if (picture) view.draw(picture, match.welcome, match.players, now);
  else if (!match?.welcome) view.drawEmpty(now);
});
