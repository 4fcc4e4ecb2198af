package dev.statecast;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.Settings;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Worlds with no feature, on one virtual clock. A test installs what it needs in each. */
public final class HeroWorlds implements AutoCloseable {
  private static final int TICK_MILLIS = 10;

  public final List<String> warnings = new ArrayList<>();

  private final List<Core> running = new ArrayList<>();
  private long nanos;

  /** A world of {@link Heroes}. With an id of 0, it takes one from the first server it dials. */
  public Core add(int connectionId) {
    Settings settings =
        new Settings(
            connectionId,
            1,
            Limits.defaults(),
            () -> nanos,
            List.of(),
            NetworkConditions.perfect(),
            true,
            1);
    Core core = new Core(Heroes.SCHEMA.model(), settings);
    core.env.failures.alwaysThrows = true;
    core.env.warnings.addListener(warnings::add);
    running.add(core);
    return core;
  }

  public static URI newAddress() {
    return URI.create("mem://" + UUID.randomUUID());
  }

  /** Opens a connection, and returns the server's end of it. */
  public Peer connect(Core server, Core client) {
    client.network.connect(server.network.listen(newAddress()), "");
    run(50);
    return server.peers.all.get(server.peers.all.size() - 1);
  }

  public void run(int millis) {
    runOnly(millis, running.toArray(new Core[0]));
  }

  /** Lets time pass while the other worlds stand still. */
  public void runOnly(int millis, Core... cores) {
    for (int time = 0; time < millis; time += TICK_MILLIS) {
      nanos += TICK_MILLIS * 1_000_000L;
      for (Core core : cores) {
        if (!core.env.isClosed) {
          core.loop.tick(/* receives= */ true, /* sends= */ true);
        }
      }
    }
  }

  public static ActorRecord spawn(Core core, Object actor) {
    return core.authority.spawn(actor, core.channels.global);
  }

  @Override
  public void close() {
    running.forEach(core -> core.loop.close());
  }
}
