package dev.statecast.testkit;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.Probe;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One world of a {@link TestNetwork}, with what the network knows of it. */
final class Node {
  final String name;
  final String address;
  final Medium medium;
  final World world;
  final Engine engine;
  final InitialValues initialValues;
  final Set<TestLink> links = new LinkedHashSet<>();
  final List<List<byte[]>> recordings = new ArrayList<>();

  boolean stalled;
  boolean closed;

  /** Until then it can neither dial nor be dialled. */
  long offlineUntilNanos;

  /** Whether it has sent, read or closed anything since this was last cleared. */
  boolean wasActive;

  Node(String name, String address, WorldSchema schema, WorldOptions options, Medium medium) {
    this.medium = medium;
    this.name = name;
    this.address = address;
    world =
        new World(
            schema,
            options
                .withClock(() -> medium.nanos)
                .withConditions(NetworkConditions.perfect())
                .withTransport(new TestTransport(this)));
    engine = Internals.engine(world);
    engine.env.failures.alwaysThrows = true;
    initialValues = new InitialValues(engine);
    world.listen(address);
  }

  void tick() {
    if (!closed) {
      initialValues.noteAround(world::tick);
    }
  }

  boolean isOffline() {
    return medium.nanos < offlineUntilNanos;
  }

  boolean isAhead() {
    return !closed && engine.probe.runAhead.stream().anyMatch(BooleanSupplier::getAsBoolean);
  }

  private boolean answers() {
    return !closed && !stalled && !isOffline();
  }

  /** The world's end of a connection, or null if it runs over another transport. */
  static @Nullable TestLink linkOf(Connection connection) {
    return Probe.link(connection) instanceof TestLink link ? link : null;
  }

  /** Whether it has input to read, or a change to send to a world that reads. */
  boolean hasWork() {
    if (closed) {
      return false;
    }
    for (Connection connection : engine.probe.links()) {
      TestLink link = linkOf(connection);
      if (link != null && !link.remote.stalled && engine.probe.isBehind(connection)) {
        return true;
      }
    }
    for (Connection connection : engine.probe.rejoining()) {
      TestLink link = linkOf(connection);
      if (link != null && link.remote != this && answers() && link.remote.answers()) {
        return true;
      }
    }
    return (engine.cluster != null && !engine.cluster.isReady())
        || (!stalled && links.stream().anyMatch(TestLink::hasInput));
  }
}
