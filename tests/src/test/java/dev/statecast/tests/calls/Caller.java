package dev.statecast.tests.calls;

import dev.statecast.Connection;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.List;

/** An actor with one RPC of each kind, which notes the calls that it gets. */
@Replicated
class Caller {
  /** Reliable, and about an actor. */
  @ReplicatedEvent
  record Note(String text, Caller about) {}

  @ReplicatedEvent(reliable = false)
  record Blip(int count) {}

  /** A value, and an event, whose constructor checks it. */
  @ReplicatedEvent
  record Bid(int coins) {
    Bid {
      if (coins < 0) {
        throw new IllegalArgumentException("a bid cannot be negative");
      }
    }
  }

  final List<String> heard = new ArrayList<>();
  Connection lastCaller;
  Runnable whileSquaring = () -> {};

  @ReplicatedProperty int health;

  @Rpc(To.AUTHORITY)
  void order(Connection from, String text) {
    lastCaller = from;
    heard.add("order " + text);
  }

  @Rpc(value = To.AUTHORITY, anyone = true)
  @SuppressWarnings("UnusedMethod") // The stub reaches it through a handle.
  private String greet(Connection from, String name) {
    lastCaller = from;
    heard.add("greet " + name);
    return "hello " + name;
  }

  @Rpc(To.AUTHORITY)
  protected int square(int number) {
    whileSquaring.run();
    return number * number;
  }

  @Rpc(To.AUTHORITY)
  boolean offer(Bid bid, List<Caller> witnesses) {
    heard.add("offer " + bid.coins());
    return witnesses.contains(this);
  }

  @Rpc(To.OWNER)
  void whisper(String text) {
    heard.add("whisper " + text + " at " + health);
  }

  @Rpc(To.OWNER)
  boolean confirm(String question) {
    heard.add("confirm " + question);
    return true;
  }

  @Rpc(To.OBSERVERS)
  void shout(String text) {
    heard.add("shout " + text + " at " + health);
  }

  @Rpc(value = To.OBSERVERS, reliable = false)
  void step(int count) {
    heard.add("step " + count);
  }
}
