import { World } from "@statecast/client";
import { RoomClient, RoomError } from "@statecast/client/rooms";
import { GameSchema, PlayerRpc, Race } from "./GameSchema.js";

const [address = "ws://127.0.0.1:7778"] = process.argv.slice(2);
const world = new World(GameSchema);
PlayerRpc.onGreet(world, (_player, words) => console.log("the server says", words));

const rooms = RoomClient.of(world);
await world.connect(address, "Bob").whenOpen();
const room = await rooms.joinOrCreate("race", { track: "desert" });
console.log(room.options().get("track"), "has", room.state(Race).laps, "laps");
await rooms.leave();

try {
  await rooms.joinByCode("12345-67890");
} catch (error) {
  console.log(error instanceof RoomError ? error.reason : error);
}
world.close();
