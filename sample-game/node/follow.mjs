// Joins the sample server as the hero Shadow, prints where a character goes, and walks after it.
// Usage: node --experimental-websocket follow.mjs GAME.PROTO ws://HOST:PORT NAME
import protobuf from "protobufjs";

const [protoFile, address, name] = process.argv.slice(2);
const game = protobuf.loadSync(protoFile).lookup("dev.statecast.sample.actors");
const { Greeting, Frame, Call, GameChannelData, PlayerControllerWalkToRpc, RpcNumber } = game;
const MAGIC = Buffer.from("STCS\x01");

/** By NetId: its class's number, its channels, and the properties of all its layers. */
const actors = new Map();
let ackTick = 0;
let tick = 0;
let lastPlace;

const socket = new WebSocket(address);
const greet = (fields) => socket.send(Buffer.concat([MAGIC, Greeting.encode(fields).finish()]));
const send = (fields) =>
  socket.send(Frame.encode({ timeMicros: Math.round(performance.now() * 1000), ackTick, ...fields }).finish());

socket.binaryType = "arraybuffer";
socket.onopen = () => greet({ token: "Shadow", maxFrameBytes: 1 << 24 });
socket.onclose = socket.onerror = () => quit(`no connection to ${address}`);
socket.onmessage = ({ data }) => {
  const bytes = Buffer.from(data);
  if (bytes[0] === MAGIC[0]) {
    const { closeReason, description, locked } = Greeting.decode(bytes.subarray(MAGIC.length));
    if (closeReason) quit(closeReason);
    if (description) greet({ description, locked });
    return;
  }
  const frame = Frame.decode(bytes);
  if (Object.hasOwn(frame, "tick")) ackTick = frame.tick;
  if (frame.ping) send({ echoMicros: frame.timeMicros });
  apply(frame.updates);
  follow();
};

function apply(updates) {
  for (const { channel, left, destroyed } of updates) {
    left.forEach((id) => actors.get(id)?.channels.delete(channel));
    destroyed.forEach((id) => actors.delete(id));
  }
  for (const { channel, entered, enteredClasses } of updates) {
    entered.forEach((id, i) => {
      if (!actors.has(id)) actors.set(id, { id, number: enteredClasses[i], channels: new Set(), state: {} });
      actors.get(id).channels.add(channel);
    });
  }
  actors.forEach(({ id, channels }) => channels.size === 0 && actors.delete(id));
  // Numbers and text replace what was there. Collections and structs, unused here, need a deeper merge.
  for (const { data } of updates) {
    for (const layer of GameChannelData.fieldsArray.filter((field) => field.map)) {
      for (const [id, state] of Object.entries(data?.[layer.name] ?? {})) {
        Object.assign(actors.get(Number(id))?.state ?? {}, state);
      }
    }
  }
}

function follow() {
  const ofClass = (field) => [...actors.values()].filter(({ number }) => number === GameChannelData.fields[field].id);
  const [controller] = ofClass("playerController"); // Only its owner is sent a controller.
  const { x, y } = ofClass("character").find(({ state }) => state.name === name)?.state ?? {};
  if (!controller || x === undefined) return;
  const place = `${x.toFixed(1)} ${y.toFixed(1)}`;
  if (place === lastPlace) return;
  lastPlace = place;
  console.log(`${name} is at ${place}`);
  const values = PlayerControllerWalkToRpc.encode({ arg1: x, arg2: y }).finish();
  const number = RpcNumber.RPC_NUMBER_PLAYER_CONTROLLER_WALK_TO;
  send({ tick: ++tick, calls: [{ kind: Call.Kind.RPC, number, netId: controller.id, values }] });
}

function quit(reason) {
  console.error(JSON.stringify(reason));
  process.exit(1);
}
