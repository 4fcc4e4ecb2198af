package dev.statecast.benchmarks.rollback;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Mode;
import dev.statecast.benchmarks.workload.Workload;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HistoriesDoTheWorkTest {
  @ParameterizedTest
  @EnumSource
  void goingBackGivesTheLiveObjectsTheConfirmedState(HistoryKind kind) throws Exception {
    Workload workload = new Workload(100, Mix.TYPICAL);
    List<Character> crowd = workload.characters();
    try (History history = kind.of(crowd)) {
      List<Object> confirmed = valuesOf(crowd);
      for (int frame = 0; frame < 3 * SnapshotRing.SLOTS; frame++) {
        assertThat(valuesOf(crowd)).isEqualTo(confirmed);
        for (int step = 0; step <= History.DEPTH; step++) {
          workload.advance();
          history.record();
          confirmed = step == 0 ? valuesOf(crowd) : confirmed;
        }
        history.confirmNext();
        assertThat(valuesOf(crowd)).isNotEqualTo(confirmed);
        history.goBack();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyPropertyIsRestoredAndCountsInTheChecksum(HistoryKind kind) throws Exception {
    List<Character> crowd = new Workload(100, Mix.IDLE).characters();
    Character last = crowd.get(crowd.size() - 1);
    try (History history = kind.of(crowd)) {
      history.record();
      long unchanged = history.confirmNext();
      for (Field field : Character.class.getFields()) {
        Object before = field.get(last);
        field.set(last, other(before));
        history.record();
        history.goBack();
        assertThat(field.get(last)).isEqualTo(before);

        field.set(last, other(before));
        history.record();
        field.set(last, before);
        history.record();
        assertThat(history.confirmNext()).isNotEqualTo(unchanged);
        assertThat(history.confirmNext()).isEqualTo(unchanged);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyTaskConfirmsANewStepAndLeavesTheSameCrowd(HistoryKind kind) throws Exception {
    try (Peer peer = new Peer(kind);
        Peer reference = new Peer(HistoryKind.KRYO)) {
      Set<Long> checksums = new HashSet<>();
      for (int i = 0; i < 3 * SnapshotRing.SLOTS; i++) {
        runOnce(peer, i);
        runOnce(reference, i);
        assertThat(checksums.add(peer.checksum)).isTrue();
      }
      assertThat(valuesOf(peer.workload.characters()))
          .isEqualTo(valuesOf(reference.workload.characters()));
    }
  }

  private static void runOnce(Peer peer, int turn) {
    Alternation.Task task = peer.tasks().get(turn % peer.tasks().size());
    task.prepare();
    task.run();
    task.finish();
  }

  private static Object other(Object value) {
    if (value instanceof Mode mode) {
      return mode == Mode.FLYING ? Mode.WALKING : Mode.FLYING;
    } else if (value instanceof Boolean flag) {
      return !flag;
    }
    return value instanceof String text ? text + "!" : -7;
  }

  private static List<Object> valuesOf(List<Character> crowd) throws IllegalAccessException {
    List<Object> values = new ArrayList<>();
    for (Character character : crowd) {
      for (Field field : Character.class.getFields()) {
        values.add(field.get(character));
      }
    }
    return values;
  }
}
