package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.Vector3;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.tests.GameSchema;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Structs of primitives are compared by generated code, from their second frame on. */
class VectorsTest extends ServerAndClient {
  @ReplicatedStruct
  static class Spot {
    float x;
    private double y;
  }

  static class NamedSpot extends Spot {
    String name = "home";
  }

  @ReplicatedStruct
  static final class EveryPrimitive {
    boolean a;
    byte b;
    char c;
    double d;
    float f;
    int i;
    long l;
    short s;
  }

  record Heading(int turns, float angle) {
    static int readsUntilFailure = -1;

    @Override
    public int turns() {
      if (readsUntilFailure >= 0 && readsUntilFailure-- == 0) {
        throw new IllegalStateException("no compass");
      } else if (turns < 0) {
        throw new IllegalStateException("backwards");
      }
      return turns;
    }
  }

  @ReplicatedStruct
  static class Pose {
    Spot spot = new Spot();
  }

  @Replicated
  static class Buggy {
    @ReplicatedProperty Spot spot = new Spot();
    @ReplicatedProperty final EveryPrimitive all = new EveryPrimitive();
    @ReplicatedProperty Heading heading = new Heading(0, 0);
    @ReplicatedProperty final Vector3 adapted = new Vector3();

    @ReplicatedProperty(precision = 0.5)
    final Spot rough = new Spot();

    @ReplicatedProperty(precision = 0.5)
    final Pose pose = new Pose();
  }

  /** Its vector is its 65th property, past the first mask. */
  @Replicated
  @SuppressWarnings("MultiVariableDeclaration")
  static class Convoy {
    @ReplicatedProperty int a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15;
    @ReplicatedProperty int b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15;
    @ReplicatedProperty int c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15;
    @ReplicatedProperty int d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14, d15;

    @ReplicatedProperty(precision = 0.5)
    final Spot spot = new Spot();
  }

  private final Buggy buggy = new Buggy();

  /** Returns the replica, once every value has been seen at rest. */
  private Buggy atRest() {
    Buggy replica = replicate(buggy);
    rest();
    return replica;
  }

  private void rest() {
    for (int i = 0; i < 3; i++) {
      network.tick();
    }
    network.assertConverged();
  }

  @Test
  void eachKindOfFieldArrivesByItself() {
    Buggy replica = atRest();
    EveryPrimitive all = buggy.all;
    List<Runnable> changes =
        List.of(
            () -> all.a = true,
            () -> all.b = -1,
            () -> all.c = '\uffff',
            () -> all.d = -0.0,
            () -> all.f = Float.NaN,
            () -> all.i = -7,
            () -> all.l = 1L << 40,
            () -> all.l |= 1L << 31,
            () -> all.s = -300,
            () -> buggy.spot.y = 0.1,
            () -> buggy.adapted.z = 3,
            () -> buggy.pose.spot.x = 4,
            () -> buggy.heading = new Heading(0, 2));
    for (Runnable change : changes) {
      change.run();
      assertThat(bytesOfNextTick()).isGreaterThan(0);
      network.assertConverged();
      assertThat(bytesOfNextTick()).isEqualTo(0);
    }
    EveryPrimitive got = replica.all;
    assertThat(List.of(got.a, got.b, got.c, got.d, got.f, got.i, got.l, got.s))
        .isEqualTo(List.of(all.a, all.b, all.c, all.d, all.f, all.i, all.l, all.s));
    assertThat(replica(lateJoiner(), buggy).spot.y).isEqualTo(0.1);
  }

  @Test
  void stepsBelowThePrecisionAreSentOnceTheyAddUp() {
    Buggy replica = atRest();
    for (int step = 1; step <= 3; step++) {
      buggy.rough.x += 0.1f;
      buggy.rough.y -= 0.1;
      buggy.pose.spot.x += 0.1f;
      assertThat(bytesOfNextTick() > 0).isEqualTo(step == 3);
    }
    assertThat(List.of(replica.rough.x, replica.rough.y, replica.pose.spot.x))
        .isEqualTo(List.of(0.5f, -0.5, 0.5f));
  }

  @Test
  void aLayerOfOver64PropertiesFollowsItsVector() {
    Convoy convoy = new Convoy();
    Convoy replica = replicate(convoy);
    rest();
    convoy.spot.x = 0.1f;
    assertThat(bytesOfNextTick()).isEqualTo(0);
    convoy.spot.x = 3;
    network.tick();
    assertThat(replica.spot.x).isEqualTo(3f);
  }

  @Test
  void nullAndSubclassesComeAndGoWithTheSameNumbers() {
    Buggy replica = atRest();
    for (Spot next : new Spot[] {null, new Spot(), new NamedSpot(), new Spot(), null}) {
      buggy.spot = next;
      buggy.pose.spot = next;
      network.tick();
      for (Spot arrived : new Spot[] {replica.spot, replica.pose.spot}) {
        assertThat(arrived == null ? null : arrived.getClass())
            .isEqualTo(next == null ? null : next.getClass());
      }
      rest();
    }
  }

  @Test
  void anAccessorThatThrowsLeavesTheLastGoodValue() {
    Buggy replica = atRest();
    buggy.heading = new Heading(-1, 5);
    buggy.spot.x = 1;
    assertThat(assertThrows(ReplicationException.class, network::tick))
        .hasMessageThat()
        .contains("Buggy.heading");
    assertThat(replica.heading).isEqualTo(new Heading(0, 0));
    assertThat(replica.spot.x).isEqualTo(1f);

    buggy.heading = new Heading(0, 5);
    network.tick();
    assertThat(replica.heading).isEqualTo(buggy.heading);
  }

  @Test
  void anAccessorThatThrowsOnceHidesNoChange() {
    Buggy replica = atRest();
    buggy.heading = new Heading(0, 5);
    Heading.readsUntilFailure = 0;
    network.tick();
    assertThat(replica.heading).isEqualTo(buggy.heading);
  }

  @Test
  void aValueFromBeforeALoanCanBeSetAgainAfterIt() {
    World delegate = lateJoiner();
    delegate.accept(Buggy.class);
    Buggy replica = atRest();
    server.handOver(buggy, network.connectionTo(delegate));
    network.settle();
    Buggy lent = replica(delegate, buggy);
    lent.spot.x = 9;
    lent.pose.spot.x = 9;
    network.settle();
    assertThat(replica.spot.x).isEqualTo(9f);

    server.onHandOver(
        Buggy.class,
        back -> {
          back.spot.x = 0;
          back.pose.spot.x = 0;
        });
    server.recall(buggy);
    network.settle();
    assertThat(List.of(replica.spot.x, replica.pose.spot.x)).containsExactly(0f, 0f);
  }

  @Test
  void movingVectorsMakeNoGarbageOnEitherSide() {
    List<Buggy> buggies = Stream.generate(Buggy::new).limit(500).toList();
    try (World sender = new World(GameSchema.get());
        World receiver = new World(GameSchema.get())) {
      receiver.connect(sender.listen("mem://vector-garbage"));
      buggies.forEach(sender::spawn);
      long leastReceiving = Long.MAX_VALUE;
      long leastBeyondFrame = Long.MAX_VALUE;
      for (int frame = 0; frame < 20; frame++) {
        for (Buggy each : buggies) {
          each.spot.x++;
          each.rough.y++;
          each.adapted.z++;
          each.pose.spot.x++;
        }
        long before = receiver.connections().isEmpty() ? 0 : received(receiver);
        long sending = Allocations.of(sender::tick);
        long receiving = Allocations.of(receiver::tick);
        if (frame >= 10) {
          // A link in memory copies each frame.
          leastBeyondFrame = Math.min(leastBeyondFrame, sending - (received(receiver) - before));
          leastReceiving = Math.min(leastReceiving, receiving);
        }
      }
      assertThat(receiver.all(Buggy.class).get(0).spot.x).isEqualTo(20f);
      // The smallest object takes 16 bytes, so no actor has made one.
      assertThat(leastBeyondFrame).isLessThan(buggies.size());
      assertThat(leastReceiving).isLessThan(buggies.size());
    }
  }

  private static long received(World world) {
    return world.connections().get(0).bytesReceived();
  }
}
