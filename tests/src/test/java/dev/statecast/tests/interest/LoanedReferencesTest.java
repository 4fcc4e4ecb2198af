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
import java.util.List;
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
  void theyKeepTheirPlaceInAQueueAndInAKey() {
    InterestUnit smith = spawn("smith");
    guard.suspects.addAll(List.of(baker, thief));
    guard.grudges.add(new Grudge(thief, 3));
    guard.grudges.add(new Grudge(thief, 4));
    Guard copy = lend();
    copy.suspects.remove();
    copy.suspects.add(on(a, smith));
    copy.grudges.remove(new Grudge(null, 4));
    copy.grudges.add(new Grudge(on(a, smith), 5));

    recall();
    assertThat(guard.suspects).containsExactly(thief, smith).inOrder();
    assertThat(guard.grudges).containsExactly(new Grudge(thief, 3), new Grudge(smith, 5)).inOrder();
  }

  @Test
  void theyMoveWithTheirSlot() {
    InterestUnit fence = spawn("fence", shadows);
    guard.friends.addAll(List.of(baker, fence));
    Guard copy = lend();
    copy.friends.add(0, copy);
    network.settle();
    copy.friends.remove(on(a, baker));

    recall();
    assertThat(guard.friends).containsExactly(guard, thief, fence).inOrder();
  }

  @Test
  void oneWhoseTargetLeavesTheBorrowersViewIsKeptAndFillsInAgain() {
    Guard copy = lend();
    copy.target = on(a, baker);
    copy.threat.put(on(a, baker), 1);
    server.move(baker, shadows);
    network.settle();
    assertThat(copy.target).isNull();
    assertThat(copy.threat).isEmpty();
    assertThat(guard.target).isSameInstanceAs(baker);

    shadows.subscribe(toA);
    network.settle();
    assertThat(copy.target).isSameInstanceAs(on(a, baker));
    assertThat(copy.threat).containsExactly(on(a, thief), 9, on(a, baker), 1).inOrder();
    recall();
    assertThat(guard.threat).containsExactly(thief, 9, baker, 1).inOrder();
  }

  @Test
  void oneWhoseTargetLeavesWithTheRecallIsKept() {
    guard.target = baker;
    lend();
    server.move(baker, shadows);
    recall();
    assertThat(guard.target).isSameInstanceAs(baker);
  }

  @Test
  void aDormantHolderKeepsThemToo() {
    guard.target = baker;
    Guard copy = lend();
    a.setDormant(copy, true);
    network.settle();
    server.move(baker, shadows);
    network.settle();
    recall();
    assertThat(guard.target).isSameInstanceAs(baker);
  }

  @Test
  void theBorrowerForgetsOneWhoseTargetHasEndedUnseen() {
    Chief first = new Chief();
    server.spawn(first, shadows);
    guard.target = first;
    Guard copy = lend();
    server.despawn(first);
    network.settle();
    server.spawn(new Chief());
    network.settle();
    assertThat(copy.target).isNull();
  }

  @Test
  void aClientThatLendsKeepsWhatTheServerHasSet() {
    server.accept(Guard.class);
    network.settle();
    Guard own = new Guard();
    int id = a.spawn(own);
    a.handOver(own, network.connection(a, server));
    network.settle();
    Guard borrowed = server.find(id, Guard.class);
    borrowed.target = thief;
    a.recall(own);
    network.settle();

    assertThat(a.isMine(own)).isTrue();
    assertThat(own.target).isNull();
    assertThat(borrowed.target).isSameInstanceAs(thief);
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
