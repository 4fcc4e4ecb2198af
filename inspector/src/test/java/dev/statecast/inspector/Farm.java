package dev.statecast.inspector;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.Schema;
import dev.statecast.annotations.To;
import dev.statecast.rooms.RoomsSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The game that the tests inspect. */
@Schema(include = RoomsSchema.class)
final class Farm {
  private Farm() {}

  enum Mood {
    CALM,
    CROSS
  }

  record Spot(int column, int row) {}

  @ReplicatedEvent
  record Bell(String tune) {}

  @Replicated
  abstract static class Animal {
    @ReplicatedProperty float x;
    @ReplicatedProperty String name = "";
  }

  @Replicated
  static class Hen extends Animal {
    @ReplicatedProperty(precision = 0.01)
    float tilt;

    @Rpc(To.OBSERVERS)
    void cluck(int times) {}
  }

  @Replicated(condition = Condition.OWNER_ONLY)
  static class Deed {
    @ReplicatedProperty int acres;
  }

  @Replicated
  static class Coop {
    @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY)
    Hen prize;
  }

  @Replicated
  static class Goat extends Animal {
    @ReplicatedProperty String diary = "";
    @ReplicatedProperty Mood mood = Mood.CALM;
    @ReplicatedProperty Animal friend;
    @ReplicatedProperty byte[] brand;
    @ReplicatedProperty final List<Long> steps = new ArrayList<>();
    @ReplicatedProperty final Map<String, Spot> haunts = new LinkedHashMap<>();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    int price;

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
    int weight;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    int cunning;
  }
}
