import { World } from "@statecast/client";
import { Chat, GameSchema, Player, PlayerRpc } from "./GameSchema.js";

const [address = "ws://127.0.0.1:7778", name = "Ann"] = process.argv.slice(2);
const world = new World(GameSchema);

world.onSpawn(Player, (player) => {
  console.log(player.name, "is here");
  if (world.isOwned(player)) {
    play(player).catch(console.error);
  }
});
world.onChange(Player, "x", (player, previous) => {
  console.log(player.name, "went from", previous, "to", player.x);
});

world.on(Chat, (_server, chat) => console.log("chat:", chat.text));
PlayerRpc.onGreet(world, (_player, words) => console.log("the server says", words));

const east = world.interpolate(Player, 150).linear((player) => player.x);

world.onDisconnection((closed) => {
  connection = closed.successor() ?? closed;
  console.log(connection === closed ? "closed:" : "joining anew:", closed.closeReason());
});

let connection = world.connect(address, name);

async function play(me: Player): Promise<void> {
  world.sendToServer(new Chat({ text: "hello" }));
  console.log("allowed:", await PlayerRpc.move(world, me, 3));

  while (east.get(me) < me.x) {
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
  console.log("drawn at", east.get(me));
  connection.close("goodbye");
}
