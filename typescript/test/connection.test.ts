import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "@statecast/client";
import * as $ from "./fixture.js";
import { enter, Fixture, GLOBAL, greeting, last, state, update } from "./fixture.js";
import { Chat, GameSchema, Hero } from "./GameSchema.js";
import { encode, type Field } from "./protobuf.js";

const [CLOSE_REASON, MAX_FRAME_BYTES, DESCRIPTION, TOKEN, RESUME_TOKEN] = [1, 5, 7, 10, 12];
const [GRACE, ATTEMPT, ACK] = [13, 14, 15];
const RESUMABLE: Field[] = [
  [RESUME_TOKEN, "ticket"],
  [GRACE, 3000],
];

test("the hello has the token, and a refusal is the close reason", async (t) => {
  const game = new Fixture(t);
  const closed: unknown[] = [];
  game.world.onDisconnection((connection) => closed.push(connection));
  assert.equal(game.socket.open().text(TOKEN), "secret");
  const opening = assert.rejects(game.connection.whenOpen(), /wrong password/);
  game.receive(greeting([CLOSE_REASON, "wrong password"]));
  await opening;
  assert.deepEqual([closed, game.socket.isClosed], [[game.connection], true]);
});

test("an address may be pasted with spaces, and one of another scheme is refused", () => {
  const dialled: string[] = [];
  const world = new World(GameSchema, {
    transport(address) {
      dialled.push(address.href);
      throw new Error("blocked");
    },
  });
  const connection = world.connect("  WSS://Game.example:443/play#top\n");
  assert.deepEqual(dialled, ["wss://game.example/play"]);
  assert.equal(connection.closeReason(), "cannot dial game.example: blocked");
  for (const address of ["tcp://localhost:7777", "localhost:7778", ""]) {
    assert.throws(() => world.connect(address), /such as ws:\/\/localhost/);
  }
  assert.throws(() => world.connect("ws://a", "x".repeat(8193)), /8192 bytes/);
  assert.throws(() => new World(GameSchema, { limits: { maxNesting: 0 } }), /maxNesting/);
  assert.throws(() => new World(GameSchema, { limits: { timeout: 1 } as never }), /timeoutMillis/);
});

test("a server with another schema is sent ours, and its new class appears as the parent", (t) => {
  const game = new Fixture(t);
  const newer = `${GameSchema.description()}\nclass Mage = 9 extends=Hero\nMage.mana = 1 int\n`;
  game.socket.open();
  game.receive(greeting([2, "other"], [3, 1], [4, 7], [DESCRIPTION, newer]));
  assert.equal(last(game.socket.greetings).text(DESCRIPTION), GameSchema.description());
  assert.equal(game.connection.state(), "CONNECTING");
  game.frame(update(GLOBAL, enter(5, 9), state(9, 5, [1, 2]), state($.HERO, 5, [$.NAME, "Mo"])));
  assert.deepEqual([game.connection.state(), game.hero(5).name], ["OPEN", "Mo"]);
  assert.match(game.warnings.join(), /class Mage.*properties of Mage/);
});

test("a silent server is given up, in the handshake and later", async (t) => {
  const game = new Fixture(t, { handshakeTimeoutMillis: 500, timeoutMillis: 1000 });
  await game.pass(600);
  assert.match(game.connection.closeReason() ?? "", /handshakeTimeoutMillis/);
  const second = game.world.connect("ws://server");
  game.open();
  // A pause of the client's own does not count as the server's silence.
  game.now += 60_000;
  await game.pass(100);
  assert.equal(second.state(), "OPEN");
  await game.pass(1000);
  assert.match(second.closeReason() ?? "", /timed out/);
});

test("a ping is answered at once, and an answer gives the round trip and the clock", async (t) => {
  const game = new Fixture(t).open();
  const ping = last(game.socket.frames);
  assert.equal(ping.number(7), 1);
  await game.pass(100);
  game.receive(
    encode([
      [4, 5_000_000],
      [7, 1],
      [8, ping.number(4) ?? 0],
      [9, 20_000],
      [12, 30_000],
    ]),
  );
  assert.equal(last(game.socket.frames).number(8), 5_000_000);
  const { connection } = game;
  assert.deepEqual([connection.rttMillis(), connection.networkRttMillis()], [80, 50]);
  assert.equal(connection.remoteTimeMillis(), 5025);
});

test("without a grace a lost link ends the connection, and the world can dial again", async (t) => {
  const game = new Fixture(t).open();
  game.spawn(5);
  assert.throws(() => game.world.connect("ws://other"), /has a connection already/);
  game.socket.listener.lost("cut");
  await game.pass(1000);
  assert.deepEqual([game.connection.closeReason(), game.connection.successor()], ["cut", null]);
  assert.deepEqual([game.world.all(Hero), game.sockets.length], [[], 1]);
  game.world.connect("ws://server");
  assert.equal(game.open().spawn(5, [$.NAME, "Bo"]).name, "Bo");
});

test("a connection resumes with its replicas, and sends again what was not applied", async (t) => {
  const game = new Fixture(t).open(...RESUMABLE);
  const hero = game.spawn(5);
  for (const text of ["applied", "lost"]) {
    game.world.sendToServer(new Chat({ text }));
    await game.pass();
  }
  const first = game.socket;
  first.listener.lost("cut");
  game.world.sendToServer(new Chat({ text: "meanwhile" }));
  await game.pass(100);
  assert.ok(game.connection.isSuspended());
  const hello = game.socket.open();
  const fields = [hello.text(RESUME_TOKEN), hello.number(ATTEMPT), hello.number(ACK)];
  assert.deepEqual([...fields, hello.text(TOKEN)], ["ticket", 1, 1, undefined]);
  first.listener.received(greeting([CLOSE_REASON, "from a link that was given up"]));
  game.receive(greeting([ACK, 1]));
  const texts = game.socket.calls().map((call) => call.messages(5)[0]?.text(2));
  assert.deepEqual(texts, ["lost", "meanwhile"]);
  assert.deepEqual([game.connection.isSuspended(), game.hero(5) === hero], [false, true]);
});

test("after the grace it joins anew, with pauses, and with a fresh token if given one", async (t) => {
  const game = new Fixture(t).open(...RESUMABLE);
  game.spawn(5);
  for (let i = 0; i < 60; i++) {
    game.socket.listener.lost("down");
    await game.pass(100);
  }
  const successor = game.connection.successor();
  assert.match(game.connection.closeReason() ?? "", /^down, and .* within 3000 ms/);
  assert.deepEqual([successor?.state(), game.world.all(Hero)], ["CONNECTING", []]);
  assert.ok(game.sockets.length > 5 && game.sockets.length < 40);
  assert.equal(game.world.connect("ws://server", "fresh"), successor);
  await game.pass(100);
  game.open();
  const hello = game.socket.greetings[0];
  assert.deepEqual([hello?.text(TOKEN), hello?.text(RESUME_TOKEN)], ["fresh", "ticket"]);
  assert.ok(hello?.number(MAX_FRAME_BYTES));
  assert.equal(successor?.state(), "OPEN");
});

test("a server that has forgotten the connection is joined anew, but not forever", async (t) => {
  const game = new Fixture(t, { rejoinTimeoutMillis: 2000 }).open(...RESUMABLE);
  game.receive(greeting([CLOSE_REASON, "restarted"], [RESUME_TOKEN, "ticket"]));
  await game.pass(100);
  assert.equal(game.socket.open().text(TOKEN), "secret");
  await game.pass(2000);
  assert.match(game.connection.successor()?.closeReason() ?? "", /could not join anew/);
});

test("a client that the server has put out stays away", async (t) => {
  const game = new Fixture(t).open(...RESUMABLE);
  game.receive(greeting([CLOSE_REASON, "banned"]));
  await game.pass(1000);
  assert.deepEqual([game.connection.successor(), game.sockets.length], [null, 1]);
});

test("closing the world sends what waits, runs no callback, and leaves the actors", async (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(5);
  const log: string[] = [];
  game.world.onDespawn(Hero, () => log.push("despawn"));
  game.world.onDisconnection(() => log.push("closed"));
  game.world.sendToServer(new Chat());
  game.world.close();
  await game.pass();
  assert.equal(game.socket.calls().length, 1);
  assert.equal(last(game.socket.greetings).text(CLOSE_REASON), "the world was closed");
  assert.deepEqual([log, game.world.all(Hero)], [[], [hero]]);
  assert.throws(() => game.world.connect("ws://server"), /closed/);
});

test("a try to join anew that is cut after the welcome is ended by the next", async (t) => {
  const game = new Fixture(t).open(...RESUMABLE);
  game.receive(greeting([CLOSE_REASON, "upgraded"], [RESUME_TOKEN, "ticket"]));
  await game.pass(100);
  game.socket.open();
  const described: Field = [DESCRIPTION, GameSchema.description()];
  game.receive(greeting([2, "other"], [3, 1], [4, 8], described, [RESUME_TOKEN, "second"]));
  game.socket.listener.lost("cut");
  await game.pass(200);
  const hello = game.socket.open();
  assert.deepEqual([hello.text(RESUME_TOKEN), hello.text(TOKEN)], ["second", "secret"]);
});
