package dev.statecast.rooms.tests;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.rooms.Room;

@Replicated
class Chip {
  @ReplicatedProperty long room;
  @ReplicatedProperty Chip next;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int secret;

  @ReplicatedProperty(component = true)
  Chip inlay;

  static Chip of(Room<?> room) {
    Chip chip = new Chip();
    chip.room = room.id();
    return chip;
  }

  @Rpc(To.OWNER)
  int ask() {
    return 7;
  }

  @Rpc(To.OWNER)
  Chip choose() {
    return next;
  }
}
