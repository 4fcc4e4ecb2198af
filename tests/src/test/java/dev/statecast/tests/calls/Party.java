package dev.statecast.tests.calls;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A server with one actor, the client that owns it, and a client that only sees it. */
abstract class Party {
  final TestNetwork network;
  final World server;
  final World owner;
  final World other;
  final Caller hero = new Caller();
  final int heroId;
  final Caller owned;
  final Caller seen;

  /** What the server has refused. */
  final List<String> refused = new ArrayList<>();

  Party() {
    this(Limits.defaults());
  }

  Party(Limits ofServer) {
    network = new TestNetwork(GameSchema.get(), WorldOptions.defaults().withLimits(ofServer));
    server = network.server();
    owner = network.addClient();
    other = network.addClient();
    server.onRefusedCall((from, what) -> refused.add(from.id() + " " + what));
    heroId = server.spawn(hero);
    network.settle();
    server.setOwner(hero, to(owner));
    network.settle();
    owned = owner.find(heroId, Caller.class);
    seen = other.find(heroId, Caller.class);
  }

  Connection to(World client) {
    return network.connectionTo(client);
  }

  /** A list that gains the text of each note that a world gets. */
  static List<String> notesOf(World world) {
    List<String> texts = new ArrayList<>();
    world.on(Caller.Note.class, (from, note) -> texts.add(note.text()));
    return texts;
  }

  static Caller.Note note(String text) {
    return new Caller.Note(text, null);
  }

  @AfterEach
  void close() {
    network.close();
  }
}
