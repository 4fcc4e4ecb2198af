package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.protobuf.CodedInputStream;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real frames are recorded in one network, spoilt, and fed to a client of another. */
class BadFramesTest extends NetworkFixture {
  private byte[] firstFrame;
  private byte[] secondFrame;

  @BeforeEach
  void recordTwoFrames() {
    List<byte[]> sent = network.record(a);
    CoreHero hero = spawn(new CoreHero());
    CoreSoldier soldier = spawn(new CoreSoldier());
    CoreActor doomed = spawn(new CoreActor());
    hero.target = doomed;
    network.settle();

    hero.x = 1;
    hero.health = 2;
    hero.name = "Ada";
    hero.target = spawn(new CorePawn());
    soldier.gear.add(new CoreSoldier.Gear("rope", 3));
    soldier.stash.put("chest", new CoreSoldier.Gear("key", null));
    soldier.duty = new CoreSoldier.Guard(hero, 2);
    soldier.squad.add(hero);
    server.despawn(doomed);
    server.setOwner(hero, network.connectionTo(a));
    network.settle();
    firstFrame = sent.get(0);
    secondFrame = sent.get(1);
  }

  @Test
  void theUnspoiltFrameApplies() {
    try (Victim victim = new Victim()) {
      victim.take(secondFrame);

      assertThat(victim.connection.closeReason()).isNull();
      assertThat(victim.hero.name).isEqualTo("Ada");
    }
  }

  @Test
  void aFrameCutAnywhereInsideAFieldIsNotApplied() throws IOException {
    Set<Integer> fieldEnds = new HashSet<>();
    CodedInputStream in = CodedInputStream.newInstance(secondFrame);
    while (!in.isAtEnd() && in.skipField(in.readTag())) {
      fieldEnds.add(in.getTotalBytesRead());
    }
    for (int length = 0; length < secondFrame.length; length++) {
      // There a protobuf message may end; the transport's length prefix guards those cuts.
      if (!fieldEnds.contains(length)) {
        try (Victim victim = new Victim()) {
          victim.take(Arrays.copyOf(secondFrame, length));
          victim.assertClosedAndUntouched();
        }
      }
    }
  }

  @Test
  void aFrameWithSpoiltBytesIsRefusedWholeOrTaken() {
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 50 * Integer.getInteger("seeds", 20); i++) {
      byte[] frame = secondFrame.clone();
      for (int count = 1 + random.nextInt(2); count > 0; count--) {
        frame[random.nextInt(frame.length)] = (byte) random.nextInt();
      }
      try (Victim victim = new Victim()) {
        victim.take(frame);
        if (victim.connection.closeReason() != null) {
          victim.assertClosedAndUntouched();
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(300);
  }

  @Test
  void garbageFromAClientClosesOnlyItsConnection() {
    Random random = new Random(1);
    for (int length = 0; length < 40; length++) {
      World bad = join();
      Connection connection = network.connectionTo(bad);
      byte[] garbage = new byte[length];
      random.nextBytes(garbage);

      network.inject(bad, server, garbage);
      server.all(CoreHero.class).get(0).x++;
      network.settle();

      assertThat(connection.closeReason()).startsWith("bad input: ");
      assertThat(server.connections()).containsExactly(network.connectionTo(a));
      network.assertConverged();
    }
  }

  @Test
  void aClientCannotSpawnOnTheServer() {
    Connection connection = network.connectionTo(a);
    List<Object> before = server.all(Object.class);

    network.inject(a, server, firstFrame);
    connection.setKeepsActors(true);
    network.settle();

    assertThat(connection.closeReason()).contains("does not accept CoreHero");
    assertThat(server.all(Object.class)).containsExactlyElementsIn(before);
  }

  @Test
  void anOversizedMessageFromAClientClosesOnlyItsConnection() {
    World bad = join();
    Connection connection = network.connectionTo(bad);
    int limit = Limits.defaults().maxClientFrameBytes();

    network.inject(bad, server, new byte[limit + 1]);
    network.settle();

    assertThat(connection.closeReason()).contains("limit of " + limit);
    assertThat(server.connections()).containsExactly(network.connectionTo(a));
  }

  @Test
  void aFrameOrAValuePastAClientsLimitClosesItWithTheLimitsName() {
    Map<String, Limits> cases =
        Map.of(
            "maxFrameBytes", Limits.defaults().withMaxFrameBytes(1000),
            "CoreHero.name has 1001 bytes, past the limit of 1000 (Limits.maxStringBytes)",
                Limits.defaults().withMaxStringBytes(1000));
    CoreHero hero = server.all(CoreHero.class).get(0);
    cases.forEach(
        (name, limits) -> {
          hero.name = "short";
          World strict =
              network.addClient(GameSchema.get(), WorldOptions.defaults().withLimits(limits));
          network.settle();
          Connection connection = network.connection(strict, server);
          CoreHero copy = on(strict, hero);

          hero.x++;
          hero.name = "n".repeat(1001);
          network.settle();

          assertThat(connection.closeReason()).contains(name);
          assertThat(copy.x).isEqualTo(hero.x - 1);
          assertThat(on(a, hero).name).isEqualTo(hero.name);
        });
  }

  /** A client that has applied the first frame. */
  private final class Victim implements AutoCloseable {
    final TestNetwork own = new TestNetwork(GameSchema.get(), 1);
    final World client = own.client(0);
    final Connection connection;
    final CoreHero hero;
    final CoreSoldier soldier;
    final CoreActor target;
    final List<String> heard;
    boolean wasOwner;

    Victim() {
      own.settle();
      connection = client.connections().get(0);
      take(firstFrame);
      hero = client.all(CoreHero.class).get(0);
      soldier = client.all(CoreSoldier.class).get(0);
      target = hero.target;
      heard = lifecycleOf(client);
      client.onWarning(warning -> {});
      client.onDisconnection(closed -> wasOwner = client.isOwned(hero));
    }

    void take(byte[] frame) {
      own.inject(own.server(), client, frame);
      try {
        client.tick();
      } catch (ReplicationException e) {
        // A spoilt byte may give a sound frame that names a class with no factory here.
        assertThat(e).hasMessageThat().containsMatch("^cannot (make|write) ");
      }
    }

    void assertClosedAndUntouched() {
      assertThat(connection.closeReason()).startsWith("bad input: ");
      assertThat(heard).containsExactly("DISCONNECTED 1", "DISCONNECTED 2", "DISCONNECTED 3");
      assertThat(Arrays.asList(hero.x, hero.health, hero.name, hero.target, soldier.duty))
          .isEqualTo(Arrays.asList(0f, 100, null, target, null));
      assertThat(soldier.gear).isEmpty();
      assertWithMessage("owns the hero").that(wasOwner).isFalse();
      assertThat(client.all(Object.class)).isEmpty();
    }

    @Override
    public void close() {
      own.close();
    }
  }
}
