// The client's own WebSocket in Node, against a server on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { World } from "@statecast/client";
import { type WebSocket, WebSocketServer } from "ws";
import { enter, GLOBAL, greeting, update, welcome } from "./fixture.js";
import { GameSchema, Hero } from "./GameSchema.js";
import { encode, Message } from "./protobuf.js";

async function listen(t: TestContext): Promise<[WebSocketServer, string]> {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate: true });
  t.after(() => server.close());
  await once(server, "listening");
  return [server, `ws://127.0.0.1:${(server.address() as AddressInfo).port}`];
}

function closeReasonOf(world: World): Promise<string> {
  return new Promise((resolve) => {
    world.onDisconnection((connection) => resolve(connection.closeReason() ?? ""));
  });
}

const MISDEEDS: [string, (socket: WebSocket) => void, RegExp][] = [
  ["text", (socket) => socket.send("hello"), /^bad input: a message is text/],
  [
    "an oversized message",
    (socket) => socket.send(new Uint8Array(5001), { compress: false }),
    /^bad input: .*5000 bytes/,
  ],
  [
    "a small message that inflates past the limit",
    (socket) => socket.send(new Uint8Array(1 << 20), { compress: true }),
    /^bad input: .*5000 bytes/,
  ],
  ["a link that is cut", (socket) => socket.terminate(), /link ended/],
];

for (const [name, misdeed, reason] of MISDEEDS) {
  test(`${name} closes the connection with a reason`, async (t) => {
    const [server, address] = await listen(t);
    const world = new World(GameSchema, { limits: { maxFrameBytes: 5000 } });
    const connection = world.connect(address);
    const [socket] = (await once(server, "connection")) as [WebSocket];
    const [hello] = (await once(socket, "message")) as [Uint8Array];
    socket.send(welcome(new Message(hello.subarray(5))));
    await connection.whenOpen();
    misdeed(socket);
    assert.match(await closeReasonOf(world), reason);
  });
}

test("a port on which nothing listens is named in the reason", async (t) => {
  const [server, address] = await listen(t);
  await new Promise((resolve) => server.close(resolve));
  const connection = new World(GameSchema).connect(address);
  await assert.rejects(connection.whenOpen(), /127\.0\.0\.1:\d+ failed: .*ECONNREFUSED/);
});

test("code that awaits a promise runs before the next frame, as in a browser", async (t) => {
  const [server, address] = await listen(t);
  const world = new World(GameSchema);
  t.after(() => world.close());
  const connection = world.connect(address);
  const [socket] = (await once(server, "connection")) as [WebSocket];
  const [hello] = (await once(socket, "message")) as [Uint8Array];
  // Sent in one task, so that the client reads both at once.
  socket.send(welcome(new Message(hello.subarray(5))), { compress: false });
  socket.send(encode([[1, 1], update(GLOBAL, enter(5))]), { compress: false });
  await connection.whenOpen();
  assert.deepEqual(world.all(Hero), []);
  await new Promise((resolve) => world.onSpawn(Hero, resolve));
});

test("a goodbye behind many frames is read, though the link has ended by then", async (t) => {
  const [server, address] = await listen(t);
  const world = new World(GameSchema);
  world.connect(address);
  const [socket] = (await once(server, "connection")) as [WebSocket];
  const [hello] = (await once(socket, "message")) as [Uint8Array];
  const frames = Array.from({ length: 200 }, (_, tick) => encode([[1, tick + 1]]));
  for (const message of [welcome(new Message(hello.subarray(5))), ...frames]) {
    socket.send(message, { compress: false });
  }
  socket.send(greeting([1, "banned"]), { compress: false }, () => socket.terminate());
  assert.equal(await closeReasonOf(world), "banned");
});
