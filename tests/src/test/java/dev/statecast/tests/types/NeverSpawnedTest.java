package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Forgetting {@code spawn} or {@code component = true} is reported. */
class NeverSpawnedTest extends ServerAndClient {
  @Replicated
  static class LooseCoin {
    @ReplicatedProperty int worth;
  }

  record Stack(LooseCoin top) {}

  @Replicated
  static class LooseLevel {
    @ReplicatedProperty final List<Stack> stacks = new ArrayList<>();
    @ReplicatedProperty LooseCoin prize;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    LooseCoin first;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    LooseCoin template;
  }

  @Replicated(dormant = true)
  static class LooseChest {
    @ReplicatedProperty LooseCoin coin = new LooseCoin();
  }

  private final List<String> warnings = new ArrayList<>();
  private final LooseLevel level = new LooseLevel();

  @BeforeEach
  void listen() {
    server.onWarning(warnings::add);
  }

  @Test
  void eachPropertyIsNamedOnceAndDoesNotConverge() {
    level.stacks.add(new Stack(new LooseCoin()));
    level.first = new LooseCoin();
    server.spawn(level);
    server.spawn(new LooseChest());
    server.spawn(new LooseChest());
    runTenFrames(() -> {});

    assertThat(warnings.stream().map(text -> text.split(" holds an actor that was never ", -1)[0]))
        .containsExactly("LooseLevel.stacks", "LooseLevel.first", "LooseChest.coin");
    String failure = assertThrows(AssertionError.class, network::assertConverged).getMessage();
    assertThat(failure)
        .containsMatch("LooseLevel.stacks on the server .*LooseCoin .*never spawned");
    assertThat(failure).contains("LooseLevel.first");
    assertThat(failure).contains("LooseChest.coin");
  }

  @Test
  void actorsThatAreEachSpawnedAFrameLaterAreNoMistake() {
    level.prize = new LooseCoin();
    server.spawn(level);
    runTenFrames(
        () -> {
          server.spawn(level.prize);
          level.prize = new LooseCoin();
        });
    level.prize = null;

    assertNothingIsReported();
  }

  @Test
  void norIsOneThatWasDespawnedOrIsNeverSent() {
    level.prize = new LooseCoin();
    level.template = new LooseCoin();
    server.spawn(level.prize);
    server.despawn(level.prize);
    server.spawn(level);

    assertNothingIsReported();
  }

  private void assertNothingIsReported() {
    runTenFrames(() -> {});
    assertThat(warnings).isEmpty();
    network.assertConverged();
  }

  private void runTenFrames(Runnable afterEach) {
    for (int frame = 0; frame < 10; frame++) {
      network.tick();
      afterEach.run();
    }
  }
}
