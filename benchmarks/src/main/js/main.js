// Run by Colyseus.java, with a recording on standard input:
//   node main.js exact|rounded SEND|RECEIVE WARM_MS MEASURE_MS   prints "nanos bytes" for each iteration
//   node main.js exact|rounded REPLAY FRAMES                     prints each replica after so many frames
import { readFileSync } from "node:fs";
import { Game } from "./game.js";
import { EXACT, ROUNDED } from "./schemas.js";

const ITERATIONS = 8;

/** The mean time and size of the frames that fit in so many milliseconds. */
function iterate(game, receiving, millis) {
  const end = performance.now() + millis;
  let frames = 0;
  let bytes = 0;
  let spent = 0;
  let now;
  do {
    let start = performance.now();
    const frame = game.send();
    if (receiving) {
      start = performance.now();
      game.receive(frame);
    }
    now = performance.now();
    spent += now - start;
    bytes += frame.length;
    frames++;
  } while (now < end);
  return `${(spent * 1e6) / frames} ${bytes / frames}`;
}

const [precision, task, ...numbers] = process.argv.slice(2);
const game = new Game(JSON.parse(readFileSync(0, "utf8")), precision === "exact" ? EXACT : ROUNDED);
const world = game.encodeAll();
if (task !== "SEND") {
  game.receive(world);
}
if (task === "REPLAY") {
  for (let frame = 0; frame < Number(numbers[0]); frame++) {
    game.receive(game.send());
  }
  game.client.characters.forEach((replica) => console.log(JSON.stringify(replica)));
} else {
  iterate(game, task === "RECEIVE", Number(numbers[0]));
  for (let i = 0; i < ITERATIONS; i++) {
    console.log(iterate(game, task === "RECEIVE", Number(numbers[1]) / ITERATIONS));
  }
}
