package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.internal.engine.Internals;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import dev.statecast.tests.GameSchema;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A row in which only numbers and enums change is logged in another way than the others. */
class HistoryTest {
  enum Stance {
    HIGH,
    LOW
  }

  @Replicated
  static class Fencer {
    @ReplicatedProperty float reach;
    @ReplicatedProperty long score;
    @ReplicatedProperty double stamina;
    @ReplicatedProperty Stance stance;
    @ReplicatedProperty String cry;
    @ReplicatedProperty Fencer rival;
  }

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int DEPTH = 4;
  private static final int FRAMES = 50;

  private final World world = new World(GameSchema.get());
  private final List<Fencer> fencers = Stream.generate(Fencer::new).limit(100).toList();
  private final Fencer unspawned = new Fencer();
  private WorldHistory history;
  private long confirmed;

  @BeforeEach
  void start() {
    fencers.forEach(world::spawn);
    history = new WorldHistory(Internals.engine(world));
    change(0);
    history.start(0);
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void goingBackRestoresEveryValue() {
    for (int frame = 0; frame < FRAMES; frame++) {
      runFrame();
      List<String> restored = values();
      change(confirmed);
      assertThat(restored).isEqualTo(values());
    }
  }

  @Test
  void theChecksumFollowsTheStateAndNotTheWayToIt() {
    long first = history.checksum();
    for (int frame = 0; frame < FRAMES; frame++) {
      runFrame();
      assertThat(history.checksum()).isNotEqualTo(first);
    }
    change(0);
    history.record();
    assertThat(history.confirmNext()).isEqualTo(first);
  }

  @Test
  void numbersEnumsStringsAndReferencesMakeNoGarbage() {
    // A JVM that does not count says -1.
    assertThat(THREADS.getCurrentThreadAllocatedBytes()).isGreaterThan(0);
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      for (int frame = 0; frame < FRAMES; frame++) {
        runFrame();
      }
      least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isEqualTo(0);
  }

  private void runFrame() {
    for (int ahead = 1; ahead <= DEPTH; ahead++) {
      change(confirmed + ahead);
      history.record();
    }
    history.confirmNext();
    history.forgetUpTo(++confirmed);
    history.restore(confirmed);
  }

  /** Gives each its state of a step. Its numbers change in every step, and its objects in some. */
  private void change(long step) {
    for (int i = 0; i < fencers.size(); i++) {
      Fencer fencer = fencers.get(i);
      int phase = (int) (step + i) / 7;
      fencer.reach = i - 0.3f * step;
      fencer.score = i - step * 0x7_9000_0001L;
      fencer.stamina = i / (step + 3.0);
      fencer.stance = (step + i) % 2 == 0 ? Stance.HIGH : Stance.LOW;
      fencer.cry = phase % 2 == 0 ? "touché" : "halt";
      fencer.rival = i == 0 ? unspawned : phase % 3 == 0 ? null : fencers.get(phase);
    }
  }

  private List<String> values() {
    return fencers.stream()
        .map(f -> List.of(f.reach, f.score, f.stamina, f.stance, f.cry) + " " + f.rival)
        .toList();
  }
}
