package dev.statecast.prediction.internal.client;

import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Remote;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The servers that this world has dialled, and the pace that they ask for. */
final class Servers {
  /** How much the pace changes for each input too many or too few in a server's buffer. */
  private static final double GAIN = 0.02;

  private static final double SLOWEST = 0.5;
  private static final double FASTEST = 1.1;
  private static final long FRESH_NANOS = 1_000_000_000;

  final List<Server> all = new ArrayList<>();

  private boolean hasDialled;
  private boolean hasClients;

  private final Engine engine;
  private final StepClock clock;

  Servers(Parts parts) {
    engine = parts.engine;
    clock = parts.clock;
  }

  /** Null for a peer that is not such a server. */
  @Nullable Server of(@Nullable Remote peer) {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).peer == peer) {
        return all.get(i);
      }
    }
    if (!(peer instanceof Peer link && link.dialled && !link.isPartner && link.isOpen())) {
      return null;
    }
    DrawnTime drawn = new DrawnTime(link.session, engine.interpolators);
    Server server = new Server(link, new Report(engine.env, engine.actors), drawn, clock.window());
    all.add(server);
    return server;
  }

  /** Whether this world dials and has never been dialled. It stays so between connections. */
  boolean isClient() {
    return hasDialled && !hasClients;
  }

  /** Only while nothing is predicted, since the window changes with the rate. */
  void adoptRate(int rate) {
    engine.env.warnings.add(
        "this simulation now runs at its server's "
            + rate
            + " steps a second, not at "
            + clock.rate);
    clock.rate = rate;
    all.forEach(server -> server.views = new long[clock.window()]);
  }

  void refresh() {
    all.removeIf(server -> server.peer.closeReason() != null);
    List<Peer> peers = engine.peers.all;
    // A server of a cluster dials the others, which give it nothing to predict.
    for (int i = 0; i < peers.size() && engine.cluster == null; i++) {
      hasDialled |= peers.get(i).dialled;
      hasClients |= !peers.get(i).dialled && peers.get(i).isOpen();
      of(peers.get(i));
    }
  }

  /** The count of an actor's server for a step; for no actor, that of the leading server. */
  long numberOf(@Nullable Remote source, long step) {
    Server server = source == null ? leading() : of(source);
    return server == null || !server.hasReported ? step : server.numberOf(step);
  }

  /**
   * The one whose buffer is the shortest, among those in use that report; null if there is none.
   */
  @Nullable Server leading() {
    Server best = null;
    for (int i = 0; i < all.size(); i++) {
      Server each = all.get(i);
      if (each.isInUse && each.hasReported && (best == null || surplus(each) < surplus(best))) {
        best = each;
      }
    }
    return best;
  }

  /** Speeds the steps up or slows them down, so that the server's buffer holds what it wants. */
  void nudge() {
    Server server = leading();
    boolean isFresh = server != null && engine.env.nowNanos - server.reportedNanos < FRESH_NANOS;
    double surplus = server != null && isFresh ? surplus(server) : 0;
    // Within a step or so the pace is left alone, so that each frame has one step.
    double excess = surplus > 1 ? surplus - 0.5 : surplus < -0.5 ? surplus : 0;
    clock.pace = Math.max(SLOWEST, Math.min(FASTEST, 1 - GAIN * excess));
  }

  private static double surplus(Server server) {
    return server.report.buffered - server.report.wanted;
  }
}
