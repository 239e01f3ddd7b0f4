// For each number on standard input, runs that many frames of PixiJS's Ticker
// and prints how many its last listener saw. The listeners do what those of
// the Go side do: each adds the delta to a sum of its own.
const { Ticker } = require(`${process.argv[1]}/lib/ticker/Ticker.js`);

const ticker = new Ticker();
const sums = new Float64Array(1000);
for (let i = 0; i < sums.length; i++) {
  ticker.add((t) => { sums[i] += t.deltaMS; });
}

let now = 0;
ticker.update(now);
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  sums.fill(0);
  for (let frames = Number(line); frames > 0; frames--) {
    ticker.update((now += 16));
  }
  console.log(sums.at(-1) / 16);
});
