// Run by Decoders.java, with the workload and a Statecast server's messages on standard input:
//   node decoders.js ROUNDS ROUND_MS   prints the nanoseconds of a frame in each round: ours, theirs
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Character, GameSchema } from "../../../../typescript/build/benchmark/GameSchema.js";
import { World } from "../../../../typescript/dist/index.js";
import { Game } from "./game.js";
import { EXACT } from "./schemas.js";

const [rounds, millis] = process.argv.slice(2).map(Number);
const { workload, joining, ticks } = JSON.parse(readFileSync(0, "utf8"));
const decode = (messages) => messages.map((text) => Buffer.from(text, "base64"));

/** All that a world does with a message, from the socket's event on. */
function statecast() {
  let socket;
  const world = new World(GameSchema, {
    transport(_, listener) {
      socket = listener;
      return { send() {}, queuedBytes: () => 0, close() {} };
    },
  });
  const connection = world.connect("ws://recording");
  const receive = (messages) => messages.forEach((message) => socket.received(message));
  socket.opened();
  receive(decode(joining));
  assert.equal(connection.closeReason(), null);
  return { world, frames: ticks.map(decode), receive };
}

function colyseus() {
  const game = new Game(workload, EXACT);
  game.receive(game.encodeAll());
  // The encoder writes each frame over the last.
  const frames = workload.frames.map(() => Buffer.from(game.send()));
  return { game, frames, receive: (frame) => game.receive(frame) };
}

/** The mean time of a frame, over whole turns of the recording's loop. */
function time({ frames, receive }) {
  const start = performance.now();
  let count = 0;
  do {
    frames.forEach(receive);
    count += frames.length;
  } while (performance.now() - start < millis);
  return ((performance.now() - start) * 1e6) / count;
}

const ours = statecast();
const theirs = colyseus();
for (let round = 0; round < rounds; round++) {
  console.log(time(ours), time(theirs));
}

// Half way round the loop, the values are furthest from those at the start.
const valuesOf = (actors) =>
  new Map(actors.map(({ name, x, z, yaw, health }) => [name, [x, z, yaw, health]]));
const start = valuesOf(ours.world.all(Character));
[ours, theirs].forEach(({ frames, receive }) => frames.slice(0, frames.length / 2).forEach(receive));
assert.notDeepEqual(valuesOf(ours.world.all(Character)), start);
assert.deepEqual(valuesOf(ours.world.all(Character)), valuesOf([...theirs.game.client.characters]));
ours.world.close();
