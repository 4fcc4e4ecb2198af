package dev.statecast.tests.node;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.List;

/** What the Node clients play with. */
@Replicated
class Falcon {
  @ReplicatedEvent
  record Screech(int number, Falcon about) {}

  /** The numbers that {@link #count} has been given. */
  final List<Integer> counted = new ArrayList<>();

  @ReplicatedProperty float height;
  @ReplicatedProperty String name;
  @ReplicatedProperty Falcon mate;

  @Rpc(value = To.AUTHORITY, anyone = true)
  void count(int number) {
    counted.add(number);
  }

  @Rpc(To.AUTHORITY)
  long divide(long dividend, long divisor) {
    return dividend / divisor;
  }

  @Rpc(To.OWNER)
  String ask(String question) {
    return question;
  }

  @Rpc(To.OBSERVERS)
  void dive(int number) {}
}
