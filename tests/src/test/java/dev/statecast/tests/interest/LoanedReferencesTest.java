package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** References to an actor that {@code b} sees and the borrower {@code a} does not. */
class LoanedReferencesTest extends TwoClients {
  record Grudge(InterestUnit against, int since) {}

  @Replicated(name = "InterestGuard")
  static class Guard extends InterestUnit {
    @ReplicatedProperty Map<InterestUnit, Integer> threat = new LinkedHashMap<>();
    @ReplicatedProperty Deque<InterestUnit> suspects = new ArrayDeque<>();
    @ReplicatedProperty Set<Grudge> grudges = new LinkedHashSet<>();
  }

  @Replicated(name = "InterestChief", netId = 5151)
  static class Chief extends InterestUnit {}

  private final Channel shadows = channel("shadows", toB, 0);
  private final InterestUnit thief = spawn("thief", shadows);
  private final InterestUnit baker = spawn("baker");
  private final Guard guard = new Guard();

  LoanedReferencesTest() {
    guard.target = thief;
    guard.friends.add(thief);
    guard.threat.put(thief, 9);
    server.spawn(guard);
  }

  @Test
  void theyOutlastTheLoanAndTheBorrowersOtherChanges() {
    Guard copy = lend();
    assertThat(copy.target).isNull();
    copy.friends.add(on(a, baker));
    copy.threat.put(on(a, baker), 1);
    network.settle();
    network.assertConverged();
    assertThat(on(b, guard).target).isSameInstanceAs(on(b, thief));

    recall();
    assertThat(guard.target).isSameInstanceAs(thief);
    assertThat(guard.friends).containsExactly(thief, baker).inOrder();
    assertThat(guard.threat).containsExactly(thief, 9, baker, 1).inOrder();
    shadows.subscribe(toA);
    network.settle();
    assertThat(copy.target).isSameInstanceAs(on(a, thief));
  }

  @Test
  void theBorrowerMayOverwriteThem() {
    Guard copy = lend();
    copy.target = on(a, baker);
    copy.friends.clear();
    assertThrows(AssertionError.class, network::assertConverged);
    recall();

    assertThat(guard.target).isSameInstanceAs(baker);
    assertThat(guard.friends).isEmpty();
  }

  @Test
  void theyEndWithTheirTarget() {
    lend();
    server.despawn(thief);
    network.settle();

    assertThat(guard.target).isNull();
    assertThat(guard.threat).isEmpty();
  }

  @Test
  void theyDoNotPassToTheNextActorWithTheirNetId() {
    Chief first = new Chief();
    server.spawn(first, shadows);
    guard.target = first;
    lend();
    server.despawn(first);
    network.settle();
    server.spawn(new Chief(), shadows);
    network.settle();

    assertThat(guard.target).isNull();
  }

  @Test
  void aQueueOrAKeyComesBackAsTheBorrowerHasIt() {
    guard.suspects.add(thief);
    guard.suspects.add(baker);
    guard.grudges.add(new Grudge(thief, 3));
    lend();
    recall();

    assertThat(guard.suspects).containsExactly(baker);
    assertThat(guard.grudges).containsExactly(new Grudge(null, 3));
  }

  @Test
  void whatABorrowerSendsLateDoesNotReachIntoTheNextLoan() {
    guard.target = baker;
    Guard copy = lend();
    a.handOver(copy, network.connection(a, server));
    a.send();
    server.despawn(baker);
    server.send();
    server.receive();
    guard.target = thief;
    server.handOver(guard, toA);
    a.tick();
    network.settle();

    assertThat(guard.target).isSameInstanceAs(thief);
  }

  private Guard lend() {
    server.handOver(guard, toA);
    network.settle();
    return (Guard) on(a, guard);
  }

  private void recall() {
    server.recall(guard);
    network.settle();
  }
}
