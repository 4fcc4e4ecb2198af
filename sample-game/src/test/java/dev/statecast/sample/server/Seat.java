package dev.statecast.sample.server;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Journal;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.client.Typing;
import dev.statecast.sample.data.Spot;
import java.util.List;

/** One player of a {@link Game}. */
record Seat(Game game, GameClient client) {
  World world() {
    return client.world();
  }

  Scene scene() {
    return client.scene().orElseThrow();
  }

  PlayerController me() {
    return scene().me();
  }

  /** The hero as this client has it. */
  Character hero() {
    return scene().hero();
  }

  /** The hero as the server has it. */
  Character original() {
    return game.server.find(world().netId(hero()), Character.class);
  }

  /** This client's replica of one of the server's characters, or null. */
  Character sees(Character original) {
    return world().find(game.server.netId(original), Character.class);
  }

  Character sees(Seat other) {
    return sees(other.original());
  }

  /** Types a line, and returns the last one of the journal after the server has answered. */
  String type(String line) {
    new Typing(scene(), client.journal()).enter(line);
    return answer();
  }

  /** Clicks, and waits until the server has the order. */
  void walkTo(float x, float y) {
    client.walkTo(new Spot(x, y));
    game.standStill();
  }

  /** As a client that has no simulation does it. */
  String askToWalkTo(float x, float y) {
    PlayerControllerRpc.walkTo(world(), me(), x, y);
    return answer();
  }

  String attack(Character original) {
    PlayerControllerRpc.attack(world(), me(), sees(original));
    return answer();
  }

  String cast(String spell, Character original) {
    PlayerControllerRpc.cast(world(), me(), spell, sees(original));
    return answer();
  }

  void kill(Character original) {
    attack(original);
    game.playUntil(() -> !sees(original).isAlive());
  }

  void logOut() {
    client.close();
    game.settle();
  }

  String answer() {
    game.settle();
    List<String> lines = journal();
    return lines.isEmpty() ? "" : lines.get(lines.size() - 1);
  }

  List<String> journal() {
    return client.journal().lines().stream().map(Journal.Line::text).toList();
  }
}
