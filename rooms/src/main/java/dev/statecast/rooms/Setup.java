package dev.statecast.rooms;

import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.rooms.protocol.RoomRequest;
import java.util.Objects;

/** What the server's and the client's entry points both check. */
final class Setup {
  private Setup() {}

  /** The engine of a world that can have rooms, and has no hook of this class yet. */
  static Engine engine(World world, Class<? extends TickHook> hook, String entryPoint) {
    Engine engine = Internals.engine(Objects.requireNonNull(world, "world")).open();
    if (engine.loop.hooks.anyMatch(hook::isInstance)) {
      throw new IllegalStateException("this world has a " + entryPoint + " already");
    }
    try {
      engine.env.schema.calls.requireEvent(RoomRequest.class);
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(
          "the schema lacks the classes of rooms; put @Schema(include = RoomsSchema.class) on a"
              + " class or a package of the game",
          e);
    }
    return engine;
  }
}
