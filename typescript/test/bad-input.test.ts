import assert from "node:assert/strict";
import { test } from "node:test";
import * as $ from "./fixture.js";
import { enter, Fixture, GLOBAL, last, state, update } from "./fixture.js";
import { Chat, Hero } from "./GameSchema.js";
import { encode, type Field, float, zigzag } from "./protobuf.js";

const LIMITS = { maxFrameBytes: 2000, maxStringBytes: 100, maxCollectionSize: 50, maxNesting: 8 };

const frame = (...fields: Field[]) => encode([[1, 9], ...fields]);
const ofHero = (...fields: Field[]) => frame(update(GLOBAL, enter(2), state($.HERO, 2, ...fields)));
const nested = (depth: number): Field[] => (depth === 0 ? [] : [[2, nested(depth - 1)]]);
const keys = Array.from({ length: 51 }, (_, key): Field => [2, [[1, String(key)]]]);

const BAD: [string, Uint8Array, RegExp][] = [
  ["an oversized frame", frame([99, "x".repeat(2000)]), /2000 bytes \(Limits.maxFrameBytes\)/],
  ["a cut frame", ofHero([$.NAME, "Ann"]).slice(0, -1), /past the end/],
  ["a field of number 0", Uint8Array.of(0, 0), /number 0/],
  ["a long string", ofHero([$.NAME, "x".repeat(101)]), /Limits.maxStringBytes/],
  ["a long list", ofHero([$.ITEMS, [[1, 51]]]), /Limits.maxCollectionSize/],
  ["a large map", ofHero([$.SCORES, keys]), /Limits.maxCollectionSize/],
  ["a list that only claims its size", ofHero([$.ITEMS, [[1, 50]]]), /more slots than were sent/],
  [
    "a slot past a list's size",
    ofHero([
      $.ITEMS,
      [
        [1, 1],
        [5, 1],
      ],
    ]),
    /past its size/,
  ],
  [
    "a list with too few values",
    ofHero([
      $.ITEMS,
      [
        [1, 1],
        [2, 1],
      ],
    ]),
    /fewer values/,
  ],
  ["a list with too many values", ofHero([$.ITEMS, [[4, []]]]), /more values/],
  [
    "deep nesting",
    frame(update(GLOBAL, enter(2, $.CHEST), state($.CHEST, 2, [4, nested(8)]))),
    /Limits.maxNesting/,
  ],
  ["an unknown class", frame(update(GLOBAL, enter(2, 99))), /class 99/],
  ["an actor without a class", frame(update(GLOBAL, [[4, 2]])), /differ in number/],
  [
    "parents in a circle",
    frame(
      update(GLOBAL, enter(2), [
        [7, 1],
        [8, 2],
        [7, 2],
        [8, 1],
      ]),
    ),
    /its own ancestor/,
  ],
  ["an unknown event", frame(update(GLOBAL, enter(2)), $.call(0, { 2: 99 })), /event 99/],
  [
    "a bad call after a good one",
    frame($.call(0, { 2: 1 }), $.call(0, { 2: 1, 5: Uint8Array.of(18, 5) })),
    /bad input/,
  ],
  ["an ack of what was never sent", frame([6, 5]), /never sent/],
  ["a tick that a number cannot hold", encode([[1, 2n ** 60n]]), /2\^52/],
  ["another protocol", Buffer.from("SSH-2.0"), /does not speak/],
];

for (const [name, message, reason] of BAD) {
  test(`${name} closes the connection with a reason, and nothing of it is announced`, async (t) => {
    const game = new Fixture(t, LIMITS).open();
    const log: string[] = [];
    game.spawn(1);
    game.world.onSpawn(Hero, () => log.push("spawn"));
    game.world.on(Chat, () => log.push("chat"));
    game.world.onDisconnection(() => log.push("closed"));
    game.world.onDespawn(Hero, (hero, why) => log.push(`${game.world.netId(hero)} ${why}`));
    game.receive(message);
    await game.pass();
    assert.match(game.connection.closeReason() ?? "", /^bad input: /);
    assert.match(game.connection.closeReason() ?? "", reason);
    assert.equal(last(game.socket.greetings).text(1), game.connection.closeReason());
    assert.deepEqual(log, ["closed", "1 DISCONNECTED"]);
    assert.deepEqual(game.world.all(Object), []);
  });
}

test("a frame of millions of empty parts or of NetIds is refused", (t) => {
  const game = new Fixture(t).open();
  game.receive(Buffer.alloc(2 * (2 ** 20 + 1), Uint8Array.of(26, 0)));
  assert.match(game.connection.closeReason() ?? "", /1048576 updates and calls/);
  const second = game.world.connect("ws://server");
  game.open().frame(update(GLOBAL, [[2, new Uint8Array(2 ** 22 + 1)]]));
  assert.match(second.closeReason() ?? "", /4194304 numbers/);
});

test("a frame with any byte changed is applied or refused, and the world stays usable", async (t) => {
  const good = frame(
    update(
      GLOBAL,
      enter(2),
      state($.ACTOR, 2, [$.X, float(1)]),
      state(
        $.HERO,
        2,
        [
          $.ITEMS,
          [
            [1, 1],
            [2, 1],
            [4, [[1, [[1, []]]]]],
          ],
        ],
        [$.TARGET, 2],
      ),
      state($.HERO, 2, [
        $.RIVALS,
        [
          [
            2,
            [
              [1, [[1, zigzag(1)]]],
              [2, 2],
            ],
          ],
        ],
      ]),
    ),
    $.call(0, { 2: 1, 5: [[2, "hi"]] }),
  );
  const game = new Fixture(t).open();
  const outcomes = new Set<string>();
  let connection = game.connection;
  for (let at = 0; at < good.length; at++) {
    for (const byte of [0, 1, 8, 18, 0x7f, 0x80, 0xff]) {
      game.receive(good.map((each, index) => (index === at ? byte : each)));
      outcomes.add(connection.state());
      assert.doesNotMatch(connection.closeReason() ?? "", /undefined|null|not a function/);
      connection.close("next");
      await game.pass();
      assert.deepEqual(game.world.all(Object), []);
      connection = game.world.connect("ws://server");
      game.open();
    }
  }
  assert.deepEqual([...outcomes].sort(), ["CLOSED", "OPEN"]);
});

test("a server's words cannot forge a line in a log", (t) => {
  const game = new Fixture(t).open();
  game.receive($.greeting([1, `bye\n\x1b[2J${"x".repeat(2000)}`]));
  assert.equal(game.connection.closeReason(), `bye  [2J${"x".repeat(992)}`);
});
