package dev.statecast.transport.shared;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private final MemoryBudget budget = new MemoryBudget(1000);
  private final List<String> evicted = new ArrayList<>();

  @Test
  void linksMayFillItExactlyAndItIsTightFromHalfOn() {
    MemoryBudget.Account first = open("a", 500);
    assertThat(first.isTight()).isFalse();

    open("b", 500);
    assertThat(first.isTight()).isTrue();
    assertThat(budget.heldBytes()).isEqualTo(1000);
    assertThat(evicted).isEmpty();
  }

  @Test
  void theHostThatHoldsMostLosesALinkThoughEachOfItsLinksIsSmall() {
    open("large", 350);
    IntStream.range(0, 6).forEach(any -> open("many", 100));

    open("last", 100);

    assertThat(evicted).containsExactly("many");
    assertThat(budget.heldBytes()).isEqualTo(950);
  }

  @Test
  void asManyAreEvictedAsItTakes() {
    IntStream.range(0, 9).forEach(any -> open("many", 100));

    open("last", 350);

    assertThat(evicted).containsExactly("many", "many", "many");
  }

  @Test
  void aClosedAccountGivesAllBackAndCountsNoMore() {
    MemoryBudget.Account account = open("a", 600);
    open("b", 100).add(-40);

    account.close();
    account.add(-600);
    account.add(5000);

    assertThat(budget.heldBytes()).isEqualTo(60);
    assertThat(evicted).isEmpty();
  }

  private MemoryBudget.Account open(String host, int bytes) {
    MemoryBudget.Account account = budget.open(host);
    account.onEviction(reason -> evicted.add(host));
    account.add(bytes);
    return account;
  }
}
