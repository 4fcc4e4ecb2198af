package dev.statecast;

import dev.statecast.generated.EventType;
import dev.statecast.generated.Procedure;
import dev.statecast.generated.Shapes;
import dev.statecast.internal.call.ProcedureSource;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.Settings;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A listening core with no feature, and its clients, on one virtual clock. */
public final class TestCores implements AutoCloseable {
  private static final String CALLS =
      """
      event Chat
      Chat.text = 1 string
      rpc Hero$earn class=Hero to=AUTHORITY
      Hero$earn.arg1 = 1 int
      Hero$earn.result = 2 int
      rpc Hero$cheer class=Hero to=OBSERVERS
      """;

  private static final Procedure<Hero> EARN_RPC =
      Procedure.of(
          Hero.class,
          "Hero$earn",
          (hero, caller, values) -> values.setInt(1, hero.earn(values.getInt(0))),
          CALLS);
  private static final Procedure<Hero> CHEER_RPC =
      Procedure.of(Hero.class, "Hero$cheer", (hero, caller, values) -> hero.cheers++, CALLS);

  public static final ProcedureSource EARN = (ProcedureSource) EARN_RPC;
  public static final ProcedureSource CHEER = (ProcedureSource) CHEER_RPC;

  private static final SchemaModel SCHEMA = new Schema().model;
  private static final AtomicInteger ADDRESSES = new AtomicInteger();

  /** The schema's one class, whose number is 1. */
  public static final class Hero {
    public int gold;
    public int secret;
    public int cheers;

    int earn(int amount) {
      if (amount < 0) {
        throw new IllegalStateException("a private detail");
      }
      gold += amount;
      return gold;
    }
  }

  /** The schema's one event. */
  public record Chat(String text) {}

  public final Core server;

  /** What the server's game code has thrown. */
  public final List<ReplicationException> errors = new ArrayList<>();

  private final URI address;
  private final List<Core> all = new ArrayList<>();
  private long nanos;

  public TestCores() {
    this(Limits.defaults());
  }

  public TestCores(Limits serverLimits) {
    server = newCore(serverLimits, 0);
    server.env.failures.addCallback((client, error) -> errors.add(error));
    address = server.network.listen(URI.create("mem://cores-" + ADDRESSES.incrementAndGet()));
  }

  /** A client that has been welcomed or refused. With the id 0 it asks the server for one. */
  public Core join(int connectionId) {
    Core client = newCore(Limits.defaults(), connectionId);
    client.network.connect(address, "token");
    settle();
    return client;
  }

  public Core join() {
    return join(0);
  }

  /** The server's peer for a link on which the test has said a good hello. */
  public Peer join(ScriptedLink link) {
    HandshakeMessage hello = new HandshakeMessage();
    hello.fingerprint = SCHEMA.fingerprint;
    hello.maxFrameBytes = 1 << 20;
    link.deliver(hello.write());
    Peer peer = server.peers.add(link, /* dialled= */ false);
    settle();
    return peer;
  }

  /** A core's newest connection. */
  public static Peer peerOf(Core core) {
    return core.peers.all.get(core.peers.all.size() - 1);
  }

  /** Spawns a hero in the server's global channel. */
  public Hero spawn() {
    Hero hero = new Hero();
    server.authority.spawn(hero, server.channels.global);
    return hero;
  }

  /** A client's replica of one of the server's heroes, or null. */
  public Hero replica(Core client, Hero hero) {
    return (Hero) client.actors.find(server.actors.netId(hero));
  }

  /** Advances the clock, and ticks every open core once. */
  public void tick(long millis) {
    nanos += millis * 1_000_000;
    all.stream().filter(core -> !core.env.isClosed).forEach(core -> core.loop.tick(true, true));
  }

  /** Ticks for long enough that a message and its answer arrive. */
  public void settle() {
    for (int i = 0; i < 4; i++) {
      tick(10);
    }
  }

  @Override
  public void close() {
    all.forEach(core -> core.loop.close());
  }

  private Core newCore(Limits limits, int connectionId) {
    Settings settings =
        new Settings(
            connectionId, 1, limits, () -> nanos, List.of(), NetworkConditions.perfect(), true, 1);
    Core core = new Core(SCHEMA, settings);
    all.add(core);
    return core;
  }

  private static final class Schema extends WorldSchema {
    private static final String CLASSES =
        """
        class Hero = 1
        Hero.gold = 1 int
        Hero.secret = 2 int condition=OWNER_ONLY
        """;

    Schema() {
      super(
          "Test",
          /* locked= */ true,
          TestSchema.of(CLASSES, Hero.class).replicators,
          Map.of(
              1,
              EventType.of(
                  Chat.class,
                  "Chat",
                  (chat, to) -> to.set(0, Shapes.STRING, chat.text()),
                  from -> new Chat(from.get(0, Shapes.STRING)),
                  CALLS)),
          Map.of(1, EARN_RPC, 2, CHEER_RPC));
    }

    @Override
    protected InputStream openDescriptorSet() {
      return null;
    }
  }
}
