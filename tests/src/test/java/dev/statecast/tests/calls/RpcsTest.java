package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.calls.Futures.failureOf;
import static dev.statecast.tests.calls.Futures.resultOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RpcsTest extends Party {
  /** Overrides an RPC, and needs no mark for that. */
  @Replicated
  static class LoudCaller extends Caller {
    @Override
    void shout(String text) {
      super.shout(text.toUpperCase(Locale.ROOT));
    }
  }

  @Test
  void theOwnerCallsTheAuthorityWhichLearnsTheCaller() {
    CallerRpc.order(owner, owned, "jump");
    assertThat(hero.heard).isEmpty();
    network.settle();
    assertThat(hero.heard).containsExactly("order jump");
    assertThat(hero.lastCaller).isSameInstanceAs(to(owner));
    assertThat(owned.heard).isEmpty();
    assertThat(seen.heard).isEmpty();
  }

  @Test
  void theAuthorityRunsItsOwnCallAtOnceWithNoCaller() {
    hero.lastCaller = to(owner);
    assertThat(resultOf(CallerRpc.greet(server, hero, "host"))).isEqualTo("hello host");
    assertThat(hero.lastCaller).isNull();
  }

  @Test
  void anyoneElseIsRefusedCountedAndReported() {
    CallerRpc.order(other, seen, "jump");
    CompletableFuture<Integer> answer = CallerRpc.square(other, seen, 3);
    network.settle();
    assertThat(hero.heard).isEmpty();
    assertThat(failureOf(answer))
        .hasMessageThat()
        .isEqualTo("Caller.square failed: only the actor's owner may call it");
    assertThat(to(other).refusedCalls()).isEqualTo(2);
    assertThat(refused.get(0))
        .isEqualTo(
            other.connectionId() + " a call of Caller.order on an actor that it does not own");
  }

  @Test
  void anOpenMethodTakesCallsOnlyFromThoseWhoSeeTheActor() {
    CompletableFuture<String> inSight = CallerRpc.greet(other, seen, "near");
    network.settle();
    assertThat(resultOf(inSight)).isEqualTo("hello near");
    assertThat(hero.lastCaller).isSameInstanceAs(to(other));

    to(other).setFilter(actor -> false);
    CompletableFuture<String> hidden = CallerRpc.greet(other, seen, "far");
    network.settle();
    assertThat(failureOf(hidden)).hasMessageThat().contains("out of the caller's sight");
    assertThat(hero.heard).containsExactly("greet near");
  }

  @Test
  void theOwnerOfAParentMayCallItsChild() {
    Caller pet = new Caller();
    int petId = server.spawn(pet);
    server.setParent(pet, hero);
    network.settle();
    CallerRpc.order(owner, owner.find(petId, Caller.class), "sit");
    network.settle();
    assertThat(pet.heard).containsExactly("order sit");
  }

  @Test
  void aCallToTheOwnerReachesNobodyElseEvenAsBytes() {
    List<byte[]> toOther = network.record(other);
    CallerRpc.whisper(server, hero, "secret");
    CompletableFuture<Boolean> answer = CallerRpc.confirm(server, hero, "ready");
    network.settle();
    assertThat(owned.heard).containsExactly("whisper secret at 0", "confirm ready").inOrder();
    assertThat(resultOf(answer)).isTrue();
    assertThat(toOther).isEmpty();
    assertThat(hero.heard).isEmpty();
  }

  @Test
  void aCallToAMissingOwnerIsDropped() {
    server.setOwner(hero, null);
    assertThat(failureOf(CallerRpc.confirm(server, hero, "ready")))
        .hasMessageThat()
        .contains("no owner");
    assertThat(server.droppedCalls()).isEqualTo(1);
  }

  @Test
  void eachObserverGetsACallOnceHoweverManyChannelsShowTheActor() {
    server.channel("zone").add(hero);
    server.channel("zone").subscribe(to(owner));
    World blind = network.addClient();
    network.settle();
    server.global().unsubscribe(to(blind));
    network.settle();
    List<byte[]> toBlind = network.record(blind);
    CallerRpc.shout(server, hero, "hey");
    network.settle();
    assertThat(owned.heard).containsExactly("shout hey at 0");
    assertThat(seen.heard).containsExactly("shout hey at 0");
    assertThat(hero.heard).isEmpty();
    assertThat(toBlind).isEmpty();
  }

  @Test
  void aReplicaCannotCallDownwards() {
    assertThat(
            assertThrows(IllegalArgumentException.class, () -> CallerRpc.shout(owner, owned, "x")))
        .hasMessageThat()
        .contains("only its authority can call Caller.shout");
  }

  @Test
  void anOverrideRuns() {
    Caller loud = new LoudCaller();
    int id = server.spawn(loud);
    CallerRpc.shout(server, loud, "hey");
    network.settle();
    assertThat(other.find(id, Caller.class).heard).containsExactly("shout HEY at 0");
  }

  @Test
  void aCallThatRacesAChangeOfOwnerIsDroppedNotRefused() {
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    server.setOwner(hero, to(other));
    network.settle();
    assertThat(failureOf(answer)).hasMessageThat().contains("changed hands");
    assertThat(to(owner).droppedCalls()).isEqualTo(1);
    assertThat(refused).isEmpty();
  }

  @Test
  void aCallThatRacesADespawnIsDroppedNotRefused() {
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    owner.tick();
    server.despawn(hero);
    network.settle();
    assertThat(failureOf(answer)).hasMessageThat().contains("has gone");
    assertThat(failureOf(CallerRpc.square(owner, owned, 3)))
        .hasMessageThat()
        .contains("not in the world");
    assertThat(to(owner).droppedCalls()).isEqualTo(1);
    assertThat(refused).isEmpty();
  }

  @Test
  void eachAnswerFindsItsOwnFuture() {
    List<CompletableFuture<Integer>> answers =
        IntStream.range(0, 5).mapToObj(i -> CallerRpc.square(owner, owned, i)).toList();
    network.settle();
    assertThat(answers.stream().map(Futures::resultOf)).containsExactly(0, 1, 4, 9, 16).inOrder();
  }

  @Test
  void aFutureFailsAtTheTimeoutAndALateAnswerIsDropped() {
    network.stall(server);
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    network.advance(Limits.defaults().callTimeout().minusMillis(1));
    network.tick();
    assertThat(answer.isDone()).isFalse();
    network.advance(Duration.ofMillis(2));
    network.tick();
    assertThat(failureOf(answer)).isInstanceOf(TimeoutException.class);

    network.resume(server);
    network.settle();
    assertThat(owner.droppedCalls()).isEqualTo(1);
    assertThat(owner.connections()).hasSize(1);
  }

  @Test
  void aFutureFailsWhenTheConnectionCloses() {
    CompletableFuture<Integer> up = CallerRpc.square(owner, owned, 3);
    CompletableFuture<Boolean> down = CallerRpc.confirm(server, hero, "ready");
    network.cut(owner);
    network.settle();
    assertThat(failureOf(up)).hasMessageThat().contains("the connection closed");
    assertThat(failureOf(down)).hasMessageThat().contains("the connection closed");
  }

  @Test
  void aFutureFailsWhenItsWorldCloses() {
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    owner.close();
    assertThat(failureOf(answer)).hasMessageThat().contains("the connection closed");
  }

  @Test
  void whatAMethodThrowsStaysWithItsOwnWorld() {
    hero.whileSquaring =
        () -> {
          throw new IllegalStateException("the vault code is 1234");
        };
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    CallerRpc.order(owner, owned, "go on");
    owner.tick();
    assertThat(assertThrows(ReplicationException.class, server::tick))
        .hasMessageThat()
        .containsMatch("Caller.square.*1234");
    network.settle();
    assertThat(failureOf(answer))
        .hasMessageThat()
        .isEqualTo(
            "Caller.square failed: the connection closed: the server's code failed on this client's input");
    assertThat(hero.heard).isEmpty();
  }

  @Test
  void theAuthoritysOwnCallFailsWithWhatWasThrown() {
    hero.whileSquaring =
        () -> {
          throw new IllegalStateException("the vault code is 1234");
        };
    assertThat(failureOf(CallerRpc.square(server, hero, 3))).hasMessageThat().contains("1234");
  }

  @Test
  void aMethodMayDespawnItsActorAndStillAnswer() {
    hero.whileSquaring = () -> server.despawn(hero);
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    network.settle();
    assertThat(resultOf(answer)).isEqualTo(9);
    assertThat(owner.all(Caller.class)).isEmpty();
  }
}
