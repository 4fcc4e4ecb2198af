package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A delta since T, applied to any state from T on, gives today's state. */
class OverlappingDeltasTest {
  sealed interface Debt {}

  record Forgiven() implements Debt {}

  record Owed(int amount, List<String> witnesses) implements Debt {}

  @ReplicatedStruct(name = "OverlapPage")
  static class Page {
    int number;
    final Map<Byte, Debt> debts = new LinkedHashMap<>();
  }

  @Replicated
  static class OverlapLedger {
    @ReplicatedProperty final List<Integer> amounts = new ArrayList<>();
    @ReplicatedProperty final Map<Integer, List<Integer>> accounts = new LinkedHashMap<>();
    @ReplicatedProperty final HashMap<Integer, String> names = new HashMap<>();
    @ReplicatedProperty Set<Integer> flagged;
    @ReplicatedProperty List<Page> pages;
    @ReplicatedProperty Optional<Debt> largest;
    @ReplicatedProperty long[][] grid;
  }

  private final OverlapLedger ledger = new OverlapLedger();
  private DeltaHistory history;

  @BeforeEach
  void start() throws ReflectiveOperationException {
    history = new DeltaHistory(GameSchema.get(), ledger);
  }

  @Test
  void randomHistories() throws ReflectiveOperationException {
    for (long seed = 0; seed < 40; seed++) {
      try {
        DeltaHistory.checkRandomHistory(GameSchema.get(), OverlapLedger.class, seed);
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed + " failed: " + e, e);
      }
    }
  }

  @Test
  void aListShrinksAndGrowsBackToItsOldValues() {
    step(() -> ledger.amounts.addAll(List.of(1, 0, 3)));
    step(() -> ledger.amounts.subList(1, 3).clear());
    step(() -> ledger.amounts.addAll(Arrays.asList(7, null)));
    step(ledger.amounts::clear);
    step(() -> ledger.amounts.addAll(List.of(1, 0, 3)));
  }

  @Test
  void aKeyIsRemovedAndPutAgain() {
    step(() -> ledger.accounts.putAll(Map.of(1, List.of(1, 2), 2, List.of(3))));
    step(() -> ledger.accounts.remove(1));
    step(() -> ledger.accounts.put(1, List.of(9, 9, 9)));
    step(() -> ledger.accounts.remove(1));
    step(() -> ledger.accounts.put(1, List.of(1, 2)));
  }

  @Test
  void aLinkedSetIsReordered() {
    for (List<Integer> order :
        List.of(List.of(1, 2, 3), List.of(3, 2, 1), List.of(3, 4, 2, 1), List.of(1, 2, 3))) {
      step(() -> ledger.flagged = new LinkedHashSet<>(order));
    }
  }

  @Test
  void oldRemovalsAreForgottenAndWhoeverMissedThemIsSentTheWholeMap() {
    step(() -> ledger.names.put(-1, "kept"));
    for (int round = 0; round < 10; round++) {
      int first = round * 50;
      step(
          () -> {
            ledger.names.keySet().removeIf(key -> key >= 0);
            for (int key = first; key < first + 50; key++) {
              ledger.names.put(key, "passing");
            }
          });
    }

    // The 450 removals since then would be longer than the whole state.
    assertThat(history.deltaSince(1).length).isAtMost(history.deltaSince(0).length);
  }

  private void step(Runnable change) {
    change.run();
    history.capture();
    history.checkAllOverlaps();
  }
}
