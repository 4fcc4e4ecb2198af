import assert from "node:assert/strict";
import { test } from "node:test";
import { TimeoutError } from "@statecast/client";
import * as $ from "./fixture.js";
import { call, destroy, enter, Fixture, GLOBAL, last, update } from "./fixture.js";
import { Chat, Hero, HeroRpc, Item, Sword } from "./GameSchema.js";
import { encode, zigzag } from "./protobuf.js";

const [RPC, RESULT, FAILURE, SUBSCRIBE, RETURN] = [1, 2, 3, 4, 7];
const [KIND, NUMBER, NET_ID, REQUEST, VALUES, TEXT] = [1, 2, 3, 4, 5, 6];
const CONFIRM = 1;

const chat = (text: string) => new Chat({ text });
const texts = (game: Fixture) => game.socket.calls().map((it) => it.messages(VALUES)[0]?.text(2));

test("the calls of one task leave in one frame, and those made while connecting wait", async (t) => {
  const game = new Fixture(t);
  game.world.sendToServer(chat("early"));
  await game.pass(100);
  game.open();
  game.world.sendToServer(chat("a"));
  game.world.sendToServer(chat("b"));
  await game.pass();
  assert.deepEqual(texts(game), ["early", "a", "b"]);
  assert.equal(last(game.socket.frames).messages(3).length, 2);
});

test("a stub sends its arguments, and its promise has the exact result", async (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(5);
  const answer = HeroRpc.trade(game.world, hero, new Sword({ count: 1, damage: 2 }), hero);
  await game.pass();
  const sent = last(game.socket.calls());
  const sword = encode([
    [1, [[1, [[1, zigzag(2)]]]]],
    [2, zigzag(1)],
  ]);
  assert.deepEqual([sent.number(KIND), sent.number(NUMBER), sent.number(NET_ID)], [RPC, 3, 5]);
  assert.deepEqual(
    sent.bytes(VALUES),
    encode([
      [1, sword],
      [2, 5],
    ]),
  );
  const request = sent.number(REQUEST) ?? 0;
  game.frame(call(RESULT, { [REQUEST]: request, [VALUES]: [[3, zigzag(2n ** 62n + 1n)]] }));
  assert.equal(await answer, 2n ** 62n + 1n);
});

test("a promise fails with the server's reason, at the timeout, or with the connection", async (t) => {
  const game = new Fixture(t, { callTimeoutMillis: 500 }).open();
  const hero = game.spawn(5);
  const trade = () => HeroRpc.trade(game.world, hero, null, null);
  const refused = assert.rejects(trade(), /Hero.trade failed: no way/);
  const late = assert.rejects(trade(), TimeoutError);
  game.frame(call(FAILURE, { [REQUEST]: 1, [TEXT]: "no\nway" }));
  await game.pass(600);
  const cut = assert.rejects(trade(), /the connection closed: bye/);
  game.connection.close("bye");
  await Promise.all([refused, late, cut]);
  await assert.rejects(trade(), /not in the world/);
});

test("a call on an actor that has gone is not sent", async (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(5);
  game.frame(update(GLOBAL, destroy(5)));
  HeroRpc.move(game.world, hero, 1);
  await assert.rejects(HeroRpc.trade(game.world, hero, null, null), /not in the world/);
  assert.deepEqual(game.socket.calls(), []);
});

test("a value that the server could not hold throws, and names its field", async (t) => {
  const game = new Fixture(t, { maxStringBytes: 10 }).open([5, 100]);
  const { world } = game;
  const hero = game.spawn(5);
  const trade = (offer: unknown) => () => HeroRpc.trade(world, hero, offer as Item, null);
  assert.throws(trade(new Item({ count: 1.5 })), /Item.count: 1.5 is not a whole number/);
  assert.throws(trade(new Item({ count: 32768 })), /from -32768 to 32767/);
  assert.throws(trade("sword"), /Hero.trade.offer/);
  assert.throws(() => HeroRpc.move(world, hero, undefined as never), /Hero.move.x/);
  assert.throws(() => world.sendToServer(chat("€€€€")), /Chat.text.*maxStringBytes/);
  assert.throws(() => world.sendToServer({ text: "hi" }), /event classes/);
  const mentions = Array<Hero>(100).fill(hero);
  assert.throws(() => world.sendToServer(new Chat({ mentions })), /send it in parts/);
  await game.pass();
  assert.deepEqual([game.socket.calls(), game.connection.state()], [[], "OPEN"]);
});

test("the server's call is answered by its handler, and told nothing of an exception", async (t) => {
  const game = new Fixture(t).open();
  const ask = (question: string) => {
    game.frame(
      call(RPC, { [NUMBER]: CONFIRM, [NET_ID]: 5, [REQUEST]: 8, [VALUES]: [[1, question]] }),
    );
    return last(game.socket.calls());
  };
  const errors: Error[] = [];
  game.world.onError((error) => errors.push(error));
  game.spawn(5);
  assert.match(ask("sure?").text(TEXT) ?? "", /changed hands/);
  game.frame(update($.PRIVATE, enter(5)));
  assert.match(ask("sure?").text(TEXT) ?? "", /no handler/);
  HeroRpc.onConfirm(game.world, (_, question) => question === "sure?" || assert.fail("secret"));
  assert.deepEqual(ask("sure?").bytes(VALUES), encode([[2, 1]]));
  assert.equal(ask("what?").text(TEXT), "the method threw an exception");
  await game.pass();
  assert.match(last(errors).message, /Hero.confirm.*secret/);
});

test("a handler may answer later, with a promise", async (t) => {
  const game = new Fixture(t).open();
  const dialogs: ((answer: boolean) => void)[] = [];
  HeroRpc.onConfirm(game.world, () => new Promise<boolean>((resolve) => dialogs.push(resolve)));
  game.frame(
    update($.PRIVATE, enter(5)),
    call(RPC, { [NUMBER]: CONFIRM, [NET_ID]: 5, [REQUEST]: 8 }),
  );
  await game.pass(100);
  assert.deepEqual(game.socket.calls(), []);
  last(dialogs)(true);
  await game.pass();
  assert.deepEqual(last(game.socket.calls()).bytes(VALUES), encode([[2, 1]]));
});

test("a burst leaves in order, within the server's rate and its calls for a frame", async (t) => {
  const game = new Fixture(t).open([11, 100], [33, 20]);
  const all = Array.from({ length: 300 }, (_, index) => String(index));
  all.forEach((text) => game.world.sendToServer(chat(text)));
  for (let second = 1; second <= 6; second++) {
    await game.pass(1000);
    assert.ok(game.socket.calls().length + game.socket.frames.length <= 100 * second + 50);
  }
  assert.deepEqual(texts(game), all);
  assert.ok(game.socket.frames.every((frame) => frame.messages(3).length <= 20));
});

test("calls that would take longer than the horizon close the connection", (t) => {
  const game = new Fixture(t, { horizonMillis: 1000 }).open([11, 10]);
  for (let i = 0; i < 11; i++) {
    game.world.sendToServer(chat("spam"));
  }
  assert.match(game.connection.closeReason() ?? "", /maxClientMessagesPerSecond/);
});

test("on a full link a reliable call waits, and an unreliable one is dropped", async (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(5);
  game.socket.queued = 1 << 20;
  HeroRpc.move(game.world, hero, 1);
  game.world.sendToServer(chat("kept"));
  await game.pass(100);
  assert.deepEqual(texts(game), []);
  game.socket.queued = 0;
  await game.pass(100);
  assert.deepEqual(texts(game), ["kept"]);
});

test("a subscription resolves with the server's verdict", async (t) => {
  const game = new Fixture(t).open();
  const verdicts = ["map", "vault"].map((name) => game.connection.requestSubscription(name, 50));
  await game.pass();
  const sent = last(game.socket.calls());
  assert.deepEqual(
    [sent.number(KIND), sent.text(TEXT), sent.number(NUMBER)],
    [SUBSCRIBE, "vault", 50],
  );
  game.frame(call(RESULT, { [REQUEST]: 1, [NUMBER]: 1 }), call(RESULT, { [REQUEST]: 2 }));
  assert.deepEqual(await Promise.all(verdicts), [true, false]);
});

test("an actor that is handed over goes straight back", (t) => {
  const game = new Fixture(t).open();
  game.frame(update(2, enter(5, $.HERO)));
  const sent = last(game.socket.calls());
  assert.deepEqual([sent.number(KIND), sent.number(NET_ID)], [RETURN, 5]);
  assert.equal(last(game.socket.frames.filter((frame) => frame.number(1))).number(6), 1);
});

test("a call on an actor of a closed connection does not reach the next server", async (t) => {
  const game = new Fixture(t).open();
  const hero = game.spawn(5);
  game.connection.close("moving on");
  game.world.connect("ws://other");
  const answer = HeroRpc.trade(game.world, hero, null, null);
  const failed = assert.rejects(answer, /the connection closed: moving on/);
  await game.pass();
  assert.deepEqual(game.open().socket.calls(), []);
  await failed;
});

test("calls keep within the heap that the server has for a frame", async (t) => {
  const game = new Fixture(t).open([34, 10_000]);
  const hero = game.spawn(5);
  const mention = (count: number) =>
    game.world.sendToServer(new Chat({ mentions: Array<Hero>(count).fill(hero) }));
  assert.throws(() => mention(60), /Chat.*maxHeldBytesPerClient/);
  [20, 20, 50].forEach(mention);
  await game.pass();
  const counts = game.socket.frames.map((frame) => frame.messages(3).length);
  assert.deepEqual(counts.filter(Boolean), [2, 1]);
});
