// The footer's buttons, and dropping a file. The program gives the page `rover`, and
// dispatches "rover" on the window whenever it starts to play or to show a recording.
const maxBytes = 300e6; // more than a recording reaches by default
const byId = id => document.getElementById(id);
const say = text => { byId("message").textContent = text; };

function onClick(id, act) {
  byId(id).onclick = event => {
    if (event.detail) event.target.blur(); // or Space would press it again, as well as play
    say("");
    act();
  };
}

async function watch(file) {
  if (!file || !window.rover) return;
  try {
    if (file.size > maxBytes) throw `it has over ${maxBytes / 1e6} MB`;
    const refusal = rover.watch(new Uint8Array(await file.arrayBuffer()));
    if (refusal) throw refusal;
    say("");
  } catch (reason) {
    say(`Cannot show “${file.name}”: ${reason.message ?? reason}`);
  }
}

function download(bytes, failure) {
  if (failure) return say(`Cannot save the run: ${failure}`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = `rover-${new Date().toISOString().slice(0, 19).replace(/\D/g, "-")}.rec`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

onClick("save", () => rover.save(download));
onClick("open", () => byId("file").click());
onClick("play", () => rover.play());
byId("file").onchange = ({ target }) => {
  watch(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
};
addEventListener("dragover", event => event.preventDefault());
addEventListener("drop", event => {
  event.preventDefault();
  watch(event.dataTransfer.files[0]);
});
addEventListener("rover", ({ detail }) => {
  document.body.classList.toggle("watching", detail.watching);
  if (detail.failure) say(`Cannot show that recording: ${detail.failure}`);
});
