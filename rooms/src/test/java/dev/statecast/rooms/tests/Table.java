package dev.statecast.rooms.tests;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.Schema;
import dev.statecast.annotations.To;
import dev.statecast.rooms.RoomsSchema;
import java.util.ArrayList;
import java.util.List;

/** A room's state. */
@Replicated
@Schema(name = "Test", include = RoomsSchema.class)
class Table {
  @ReplicatedProperty int pot;
  @ReplicatedProperty String note = "";
  @ReplicatedProperty Chip favourite;

  /** What its RPC does. */
  Runnable action = () -> {};

  final List<Object> named = new ArrayList<>();

  @Rpc(value = To.AUTHORITY, anyone = true)
  void act() {
    action.run();
  }

  @Rpc(value = To.AUTHORITY, anyone = true)
  void point(Chip chip) {
    named.add(chip);
  }

  @Rpc(To.OBSERVERS)
  void ring() {
    pot = -1;
  }
}
