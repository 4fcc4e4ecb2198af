package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A value that cannot travel is one error on the sender, and travels again once it is mended. */
class ValueLimitsTest extends ServerAndClient {
  @ReplicatedStruct
  static class HoardChain {
    int length;
    HoardChain next;
  }

  @Replicated
  static class Hoard {
    @ReplicatedProperty int[] coins = {1};
    @ReplicatedProperty final Map<String, String> notes = new LinkedHashMap<>();
    @ReplicatedProperty HoardChain chain = new HoardChain();
    @ReplicatedProperty String name = "hoard";
    @ReplicatedProperty int visitors;

    @SuppressWarnings("ArrayAsKeyOfSetOrMap") // The mistake that a test makes.
    @ReplicatedProperty
    final Set<int[]> piles = new HashSet<>();
  }

  @Replicated
  static class HoardPebble {
    @ReplicatedProperty int weight;
  }

  private static final String TOO_LONG = "x".repeat(Limits.defaults().maxStringBytes() + 1);

  private final Hoard hoard = new Hoard();

  @Test
  void aHugeArrayAmongManyActorsArrivesInOneTick() {
    hoard.coins = IntStream.range(0, 200_000).toArray();
    for (int i = 0; i < 20_000; i++) {
      server.spawn(new HoardPebble());
      if (i == 10_000) {
        server.spawn(hoard);
      }
    }
    World late = network.addClient();
    for (int i = 0; i < 10 && late.all(Object.class).isEmpty(); i++) {
      network.tick();
    }

    assertThat(late.all(HoardPebble.class).size()).isEqualTo(20_000);
    assertThat(replica(late, hoard).coins).isEqualTo(hoard.coins);

    hoard.coins = new int[1_000_001];
    assertReportedOnce(
        "Hoard.coins.*1000001 entries.*limit of 1000000 \\(Limits.maxCollectionSize\\)");
    assertThat(replica(late, hoard).coins).hasLength(200_000);
    assertRecovers(() -> hoard.coins = new int[] {5});
  }

  @Test
  void aTextPastTheLimitHalfWayThroughAMap() {
    List.of("a", "b", "c").forEach(key -> hoard.notes.put(key, "old"));
    Hoard copy = replicate(hoard);

    hoard.notes.put("a", "new");
    hoard.notes.put("b", TOO_LONG);

    assertReportedOnce("Hoard.notes.*limit of 1048576 \\(Limits.maxStringBytes\\)");
    assertThat(copy.notes).containsExactly("a", "old", "b", "old", "c", "old");
    assertThat(replica(lateJoiner(), hoard).notes).isEqualTo(copy.notes);
    assertRecovers(() -> hoard.notes.put("b", "old"));
  }

  @Test
  void aStructThatHoldsItself() {
    replicate(hoard);

    hoard.chain.length = 1;
    hoard.chain.next = hoard.chain;

    assertReportedOnce("Hoard.chain.*holds itself.*limit of 64 \\(Limits.maxNesting\\)");
    assertRecovers(() -> hoard.chain.next = null);
  }

  @Test
  void nestingUpToTheLimitArrivesAndOneMoreDoesNot() {
    HoardChain last = hoard.chain;
    for (int depth = 1; depth < Limits.defaults().maxNesting(); depth++) {
      last.next = new HoardChain();
      last = last.next;
    }
    replicate(hoard);
    network.assertConverged();

    last.next = new HoardChain();

    assertReportedOnce("Hoard.chain.*Limits.maxNesting");
  }

  @Test
  void aValueThatIsBadFromTheSpawnOn() {
    hoard.chain = new HoardChain();
    hoard.chain.next = hoard.chain;
    server.spawn(hoard);

    assertReportedOnce("Hoard.chain.*holds itself");
    assertRecovers(() -> hoard.chain = new HoardChain());
  }

  @Test
  void keysThatAreEqualOnlyOnTheWire() {
    replicate(hoard);

    hoard.piles.add(new int[] {1});
    hoard.piles.add(new int[] {1});

    assertReportedOnce("Hoard.piles.*two of its keys would arrive as one");
    assertRecovers(hoard.piles::clear);
  }

  @Test
  void aMistakeThatWasUndoneIsReportedAgainWhenItIsRepeated() {
    replicate(hoard);
    String good = hoard.name;
    for (int i = 0; i < 2; i++) {
      hoard.name = TOO_LONG;
      assertReportedOnce("Hoard.name.*Limits.maxStringBytes");
      assertRecovers(() -> hoard.name = good);
    }
  }

  private void assertReportedOnce(String pattern) {
    ReplicationException error = assertThrows(ReplicationException.class, network::tick);
    assertThat(error).hasMessageThat().containsMatch(pattern);
    hoard.visitors++;
    network.tick();
    assertThat(replica(client, hoard).visitors).isEqualTo(hoard.visitors);
  }

  private void assertRecovers(Runnable mend) {
    mend.run();
    network.settle();
    network.assertConverged();
  }
}
