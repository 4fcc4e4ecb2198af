import assert from "node:assert/strict";
import { test } from "node:test";
import * as $ from "./fixture.js";
import { Fixture, GLOBAL, state, update } from "./fixture.js";
import { Actor, Hero } from "./GameSchema.js";
import { encode, float } from "./protobuf.js";

function move(game: Fixture, x: number, heading = 0): void {
  game.frame(update(GLOBAL, state($.ACTOR, 1, [$.X, float(x)], [$.HEADING, float(heading)])));
}

test("a track lags by its delay, and stands still rather than guess", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1);
  const x = game.world.interpolate(Actor, 100).linear((actor) => actor.x);
  for (game.now = 50; game.now <= 200; game.now += 50) {
    move(game, game.now);
  }
  game.now = 225;
  assert.deepEqual([x.get(hero), hero.x], [125, 200]);
  game.now = 1000;
  assert.equal(x.get(hero), 200);
});

test("an angle turns the short way round, and a teleport makes all tracks jump", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1);
  move(game, 0, 350);
  const smooth = game.world.interpolate(Actor, 100);
  const x = smooth.linear((actor) => actor.x, 10);
  const heading = smooth.degrees((actor) => actor.heading);
  game.now = 100;
  move(game, 4, 10);
  game.now = 150;
  assert.deepEqual([x.get(hero), heading.get(hero)], [2, 360]);
  game.now = 200;
  move(game, 500, 90);
  game.now = 299;
  assert.deepEqual([x.get(hero), heading.get(hero)], [4, 10]);
  game.now = 300;
  assert.deepEqual([x.get(hero), heading.get(hero)], [500, 90]);
});

test("a change of a marked value is a teleport, however short the step", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1);
  const smooth = game.world.interpolate(Hero, 100);
  const x = smooth.linear((actor) => actor.x);
  smooth.teleportOnChange((actor) => actor.name);
  game.now = 100;
  game.frame(update(GLOBAL, state($.ACTOR, 1, [$.X, float(2)]), state($.HERO, 1, [$.NAME, "Bo"])));
  game.now = 199;
  assert.equal(x.get(hero), 0);
  game.now = 200;
  assert.equal(x.get(hero), 2);
});

test("frames that arrive unevenly are drawn at an even pace", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1);
  const x = game.world.interpolate(Actor, 150).linear((actor) => actor.x);
  const arrival = (tick: number) => tick * 50 + ((tick * 37) % 45);
  const drawn: number[] = [];
  for (let tick = 1; game.now < 5000; game.now += 10) {
    for (; arrival(tick) <= game.now; tick++) {
      const moved = update(GLOBAL, state($.ACTOR, 1, [$.X, float(tick * 50)]));
      game.receive(encode([[1, tick + 1], [4, tick * 50_000], moved]));
    }
    drawn.push(x.get(hero));
  }
  const steps = drawn.slice(31).map((each, index) => each - (drawn[index + 30] ?? NaN));
  assert.ok(steps.every((step) => step >= 9.49 && step <= 10.51));
});

test("motion is smooth again within three seconds after the local clock has jumped", (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(1);
  const x = game.world.interpolate(Actor, 100).linear((actor) => actor.x);
  for (let tick = 1; tick <= 80; tick++) {
    game.now += tick === 20 ? 60_000 : 50;
    const moved = update(GLOBAL, state($.ACTOR, 1, [$.X, float(tick)]));
    game.receive(encode([[1, tick + 1], [4, tick * 50_000], moved]));
  }
  assert.equal(x.get(hero), 78);
});
