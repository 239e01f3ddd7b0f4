const [OWN, PREFIX] = ["arena", "arena seat "];
const BEAT_MS = 1000;
const DEAD_MS = 5000; // without a beat, as after a crash
const NOTICE_MS = 10000; // that the server may take to notice, before the grace period begins

// Seats remembers tickets: {name, room, token, graceMs}. A tab's own is in session
// storage, which outlives a reload. A copy in local storage outlives the tab, and
// another tab takes it over only once this one is gone, so two tabs can be two players.
export class Seats {
  #held = null;
  #beatAt = 0;

  constructor() {
    addEventListener("pagehide", () => this.#share({ closed: true }));
  }

  own() {
    const ticket = this.lastForm();
    this.#held = ticket.token ? ticket : null;
    return this.#held;
  }

  lastForm() {
    return guarded(() => JSON.parse(sessionStorage.getItem(OWN))) ?? {};
  }

  // abandoned takes over the ticket of a tab that is gone, unless it is for another
  // name or room than those asked for.
  abandoned(wanted) {
    for (const key of guarded(() => Object.keys(localStorage)) ?? []) {
      const ticket = key.startsWith(PREFIX) && guarded(() => JSON.parse(localStorage.getItem(key)));
      if (!ticket) continue;
      const age = Date.now() - ticket.beatAt;
      const fits = ["name", "room"].every((field) => (wanted[field] ?? ticket[field]).toLowerCase() === ticket[field].toLowerCase());
      if (age > ticket.graceMs + NOTICE_MS) {
        localStorage.removeItem(key);
      } else if (fits && (ticket.closed || age > DEAD_MS)) {
        this.hold(ticket);
        return ticket;
      }
    }
    return null;
  }

  hold(ticket) {
    this.#held = ticket;
    guarded(() => sessionStorage.setItem(OWN, JSON.stringify(ticket)));
    this.#share({ closed: false });
  }

  // beat shows other tabs that this one is alive. It is called for each snapshot,
  // because a hidden tab's timers may run only once a minute.
  beat() {
    if (Date.now() - this.#beatAt >= BEAT_MS) this.#share({ closed: false });
  }

  release(form) {
    if (this.#held) guarded(() => localStorage.removeItem(PREFIX + this.#held.token));
    guarded(() => sessionStorage.setItem(OWN, JSON.stringify(form)));
    this.#held = null;
  }

  #share({ closed }) {
    if (!this.#held) return;
    this.#beatAt = Date.now();
    guarded(() => localStorage.setItem(PREFIX + this.#held.token, JSON.stringify({ ...this.#held, closed, beatAt: this.#beatAt })));
  }
}

// Where storage is blocked or full, nothing is remembered.
function guarded(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
