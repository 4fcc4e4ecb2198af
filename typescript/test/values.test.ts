import assert from "node:assert/strict";
import { test } from "node:test";
import * as $ from "./fixture.js";
import { enter, Fixture, GLOBAL, state, update } from "./fixture.js";
import { Chest, Hero, Item, Match, Score, Sword, Tile } from "./GameSchema.js";
import { type Field, zigzag } from "./protobuf.js";

const entry = (key: Field[1], ...more: Field[]): Field => [2, [[1, key], ...more]];

test("a long is exact at both ends of its range", (t) => {
  const game = new Fixture(t).open();
  for (const value of [2n ** 63n - 1n, -(2n ** 63n), 2n ** 53n + 1n]) {
    assert.equal(game.spawn(1, [$.EXPERIENCE, zigzag(value)]).experience, value);
  }
});

test("keys and names that mean something to JavaScript stay data", (t) => {
  const game = new Fixture(t).open();
  const keys = ["__proto__", "constructor", "<script>"];
  const hero = game.spawn(1, [$.SCORES, keys.map((key) => entry(key, [2, zigzag(1)]))]);
  assert.deepEqual([...(hero.scores?.keys() ?? [])], keys);
  game.frame(update(GLOBAL, enter(2, $.CHEST), state($.CHEST, 2, [1, "x"], [2, 65])));
  const chest = game.world.find(2, Chest);
  assert.deepEqual([chest?.__proto___, chest?.constructor_, chest?.constructor], ["x", "A", Chest]);
});

test("a change replaces a list, keeps its other elements, and leaves the old list whole", (t) => {
  const game = new Fixture(t).open();
  const sword: Field[] = [
    [1, [[1, [[1, zigzag(7)]]]]],
    [2, zigzag(1)],
  ];
  const hero = game.spawn(1, [
    $.ITEMS,
    [
      [1, 3],
      [2, 1],
      [4, [[2, zigzag(5)]]],
      [4, sword],
      [5, 1],
    ],
  ]);
  const before = hero.items ?? [];
  game.change(1, [
    $.ITEMS,
    [
      [1, 3],
      [3, 2],
      [4, [[2, zigzag(2)]]],
    ],
  ]);
  assert.deepEqual(before, [new Item({ count: 5 }), null, new Sword({ count: 1, damage: 7 })]);
  assert.deepEqual(hero.items?.[2], new Sword({ count: 2, damage: 7 }));
  assert.equal(hero.items[0], before[0]);
});

test("a game that sorts a list in place does not spoil the next change", (t) => {
  const game = new Fixture(t).open();
  const counts = [1, 2].map((count): Field => [4, [[2, zigzag(count)]]]);
  const hero = game.spawn(1, [$.ITEMS, [[1, 2], [2, 1], ...counts]]);
  (hero.items as Item[]).reverse();
  game.change(1, [
    $.ITEMS,
    [
      [1, 2],
      [3, 1],
      [4, [[2, zigzag(9)]]],
    ],
  ]);
  assert.deepEqual(hero.items, [new Item({ count: 1 }), new Item({ count: 9 })]);
});

test("a map follows removals, moves and replacements, and finds a struct key by content", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1, [$.SCORES, [entry("a"), entry("b"), entry("c")]]);
  game.change(1, [$.SCORES, [entry("b", [3, 1]), entry("a", [2, zigzag(4)], [4, 1])]]);
  assert.deepEqual([...(hero.scores ?? [])].flat(), ["c", null, "a", 4]);
  game.change(1, [$.SCORES, [[1, 1], entry("z")]], [$.RIVALS, [entry([[1, zigzag(3)]], [2, 1])]]);
  assert.deepEqual(hero.scores, new Map([["z", null]]));
  assert.equal(hero.rivals?.get(new Tile({ x: 3 })), hero);
  assert.equal(hero.rivals.has(new Tile({ y: 3 })), false);
});

test("enums, classes, UUIDs, bytes, optionals, unions and nulls arrive as documented", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(5, [$.MODE, 2], [$.HUNTS, $.HERO], [$.NAME, "Ann"]);
  game.change(5, [$.NULL_FIELDS, $.NAME]);
  assert.deepEqual([hero.mode, hero.hunts, hero.name], ["IDLE", Hero, null]);
  const id: Field = [
    3,
    [
      [1, zigzag(1)],
      [2, zigzag(-1)],
    ],
  ];
  const goal: Field = [1, [[1, [[1, [[1, zigzag(3)]]]]]]];
  game.frame(
    update(GLOBAL, enter(2, $.CHEST), state($.CHEST, 2, id, [5, Uint8Array.of(1, 2)])),
    update(GLOBAL, enter(1, $.MATCH), [[6, [[$.MATCH, [goal]]]]]),
  );
  assert.equal(game.world.find(2, Chest)?.id, "00000000-0000-0001-ffff-ffffffffffff");
  assert.deepEqual(game.world.find(2, Chest)?.picture, Uint8Array.of(1, 2));
  assert.deepEqual(game.world.find(1, Match)?.goal, { value: new Score({ points: 3 }) });
});

test("what a newer server sends and this schema cannot hold is skipped with one warning", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1, [$.HEALTH, zigzag(5)], [$.MODE, 1]);
  for (let i = 0; i < 2; i++) {
    game.change(1, [$.HEALTH, zigzag(2 ** 32 + 1)], [$.MODE, 99], [77, "new"], [$.NAME, "Bo"]);
  }
  assert.deepEqual([hero.health, hero.mode, hero.name], [5, "FIGHTING", "Bo"]);
  assert.equal(game.warnings.length, 3);
});

test("a sorted map that comes whole takes the order, and a hash map does not seem to change", (t) => {
  const game = new Fixture(t).open();
  const whole = (...keys: string[]): Field => [$.SCORES, [[1, 1], ...keys.map((it) => entry(it))]];
  const sorted = game.spawn(1, whole("a", "b"));
  game.change(1, whole("b", "a"));
  assert.deepEqual([...(sorted.scores?.keys() ?? [])], ["b", "a"]);
  const hashed = game.spawn(2, whole("b"));
  game.change(2, [$.SCORES, [entry("a")]]);
  const before = hashed.scores;
  game.change(2, whole("a", "b"));
  assert.equal(hashed.scores, before);
});

test("a key that this schema cannot hold still takes up its place in a sorted map", (t) => {
  const game = new Fixture(t).open();
  const tile = (x: number, ...more: Field[]) => entry([[1, zigzag(x)]], ...more);
  const hero = game.spawn(1, [$.RIVALS, [[1, 1], tile(-(2 ** 40)), tile(1), tile(4)]]);
  game.change(1, [$.RIVALS, [tile(2, [5, 3])]]);
  game.change(1, [$.RIVALS, [tile(-(2 ** 40), [3, 1]), tile(3, [5, 3])]]);
  assert.deepEqual(
    Array.from(hero.rivals?.keys() ?? [], (key) => key?.x),
    [1, 2, 3, 4],
  );
});
