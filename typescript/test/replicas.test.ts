import assert from "node:assert/strict";
import { test } from "node:test";
import * as $ from "./fixture.js";
import { destroy, enter, Fixture, GLOBAL, leave, PRIVATE, state, update } from "./fixture.js";
import { Actor, Chat, Chest, GameNetIds, Hero, Match } from "./GameSchema.js";
import { float, zigzag } from "./protobuf.js";

test("an actor has the properties of all its layers, and is found by any of its classes", (t) => {
  const game = new Fixture(t).open();
  game.frame(
    update(
      GLOBAL,
      state($.HERO, 5, [$.NAME, "Ann"]),
      state($.ACTOR, 5, [$.X, float(1.5)]),
      enter(5),
      enter(6, $.CHEST),
    ),
  );
  const hero = game.hero(5);
  assert.deepEqual([hero.name, hero.x, game.world.netId(hero)], ["Ann", 1.5, 5]);
  assert.deepEqual(game.world.all(Actor), [hero]);
  assert.equal(game.world.find(5, Chest), null);
});

test("a class with a fixed NetId is sent without one", (t) => {
  const game = new Fixture(t).open();
  const rounds = [
    [1, 1],
    [2, 1],
    [4, zigzag(9)],
  ] satisfies [number, number | bigint][];
  game.frame(update(GLOBAL, enter(1, $.MATCH), [[6, [[$.MATCH, [[2, rounds]]]]]]));
  assert.deepEqual(game.world.find(GameNetIds.MATCH, Match)?.rounds, [9]);
});

test("callbacks run in Java's order, and a last call still names the actor that goes", (t) => {
  const game = new Fixture(t).open();
  const { world } = game;
  const log: string[] = [];
  game.spawn(1, [$.HEALTH, zigzag(10)]);
  game.spawn(2);
  world.onSpawn(Actor, (actor) => log.push(`spawn ${world.netId(actor)}`));
  world.onChange(Hero, "health", (hero, before) => log.push(`health ${before} ${hero.health}`));
  world.onUpdate(Hero, (hero) => log.push(`update ${world.netId(hero)}`));
  world.onDespawn(Hero, (hero, reason) => log.push(`despawn ${world.netId(hero)} ${reason}`));
  world.on(Chat, (_, chat) => log.push(`chat ${world.netId(chat.mentions?.[0] ?? {})}`));
  game.frame(
    $.call(0, {
      2: 1,
      5: [
        [
          1,
          [
            [1, 1],
            [2, 1],
            [4, 2],
          ],
        ],
      ],
    }),
    update(GLOBAL, destroy(2), enter(3), state($.HERO, 1, [$.HEALTH, zigzag(4)])),
  );
  assert.deepEqual(log, ["spawn 3", "health 10 4", "update 1", "chat 2", "despawn 2 DESTROYED"]);
  assert.equal(world.find(2, Hero), null);
});

test("an actor that moves between channels neither goes nor changes", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1, [$.NAME, "Ann"], [$.SCORES, [[2, [[1, "a"]]]]]);
  const log: string[] = [];
  game.world.onUpdate(Hero, () => log.push("update"));
  game.world.onDespawn(Hero, (_, reason) => log.push(reason));
  const whole = state(
    $.HERO,
    1,
    [$.NAME, "Ann"],
    [
      $.SCORES,
      [
        [1, 1],
        [2, [[1, "a"]]],
      ],
    ],
  );
  game.frame(update(GLOBAL, leave(1)), update(9, enter(1), whole));
  assert.equal(game.hero(1), hero);
  game.frame(update(9, leave(1)));
  assert.deepEqual(log, ["LEFT_VIEW"]);
});

test("references fill in when their targets come, and clear when they go", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1, [$.TARGET, 2], [$.FRIENDS, [[2, [[1, 2]]]]]);
  const targets: unknown[] = [];
  game.world.onChange(Hero, "target", (_, previous) => targets.push(previous));
  assert.deepEqual([hero.target, hero.friends], [null, new Set()]);
  const other = game.spawn(2);
  assert.equal(hero.target, other);
  assert.ok(hero.friends?.has(other));
  game.frame(update(GLOBAL, leave(2)));
  assert.deepEqual([hero.target, hero.friends], [null, new Set()]);
  assert.deepEqual(targets, [null, other]);
});

test("a reference to an actor of another class than its type is null", (t) => {
  const game = new Fixture(t).open();
  game.frame(update(GLOBAL, enter(2, $.CHEST)));
  const hero = game.spawn(1, [$.TARGET, 2], [$.LOOT, 2]);
  assert.equal(hero.target, null);
  assert.ok(hero.loot instanceof Chest);
});

test("an owner has its secrets and its own heading until it loses the actor", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1, [$.AMMO, zigzag(30)]);
  game.frame(update(PRIVATE, enter(1), state($.HERO, 1, [$.AMMO, zigzag(3)], [$.GOLD, zigzag(8)])));
  hero.heading = 1;
  game.frame(update(PRIVATE, state($.ACTOR, 1, [$.HEADING, float(2)])));
  assert.deepEqual([game.world.isOwned(hero), hero.ammo, hero.gold, hero.heading], [true, 3, 8, 1]);
  game.frame(update(PRIVATE, leave(1)));
  assert.deepEqual(
    [game.world.isOwned(hero), hero.ammo, hero.gold, hero.heading],
    [false, 30, 0, 2],
  );
});

test("a child knows its parent until that goes", (t) => {
  const game = new Fixture(t).open();
  game.frame(
    update(GLOBAL, enter(1), enter(2), [
      [7, 2],
      [8, 1],
    ]),
  );
  assert.equal(game.world.parent(game.hero(2)), game.hero(1));
  assert.equal(game.world.children(game.hero(1))[0], game.hero(2));
  game.frame(update(GLOBAL, leave(1)));
  assert.equal(game.world.parent(game.hero(2)), null);
});

test("what a callback throws stops neither the other callbacks nor the connection", async (t) => {
  const game = new Fixture(t).open();
  const log: unknown[] = [];
  game.world.onError((error) => log.push(error.message));
  game.world.onSpawn(Hero, () => assert.fail("oh\nno"));
  game.world.onSpawn(Hero, () => log.push("second"));
  game.spawn(1);
  await game.pass();
  assert.deepEqual(log, ["second", "an onSpawn callback failed: oh no"]);
  assert.equal(game.connection.state(), "OPEN");
});

test("what an async callback throws reaches onError too", async (t) => {
  const game = new Fixture(t).open();
  const log: unknown[] = [];
  game.world.onError((error) => log.push(error.message));
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the compiler allows it
  game.world.onSpawn(Hero, () => Promise.reject(new Error("no sprite")));
  game.spawn(1);
  await game.pass();
  assert.deepEqual(log, ["an onSpawn callback failed: no sprite"]);
});
