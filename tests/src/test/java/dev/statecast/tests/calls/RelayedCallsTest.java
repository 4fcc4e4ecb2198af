package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.calls.Futures.failureOf;
import static dev.statecast.tests.calls.Futures.resultOf;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls whose ends are not linked to each other. */
class RelayedCallsTest extends Party {

  /** A world that the server has made the hero's authority. */
  private World lendHero() {
    World worker = network.addClient();
    network.settle();
    server.handOver(hero, to(worker));
    network.settle();
    return worker;
  }

  /** An actor of the client {@code owner}, which the server passes on. */
  private Caller spawnAvatar() {
    server.accept(Caller.class);
    server.onSpawn(Caller.class, server.global()::add);
    network.settle();
    Caller avatar = new Caller();
    owner.spawn(avatar);
    network.settle();
    return avatar;
  }

  @Test
  void aClientsCallToObserversIsPassedOnWithNoEchoAlsoAsItsLast() {
    Caller avatar = spawnAvatar();
    Caller onServer = server.find(owner.netId(avatar), Caller.class);
    Caller onOther = other.find(owner.netId(avatar), Caller.class);
    CallerRpc.shout(owner, avatar, "hi");
    avatar.health = 4;
    network.settle();
    CallerRpc.shout(owner, avatar, "bye");
    owner.despawn(avatar);
    network.settle();
    assertThat(onServer.heard).containsExactly("shout hi at 4", "shout bye at 4").inOrder();
    assertThat(onOther.heard).isEqualTo(onServer.heard);
    assertThat(avatar.heard).isEmpty();
  }

  @Test
  void anOpenCallAndItsAnswerPassThroughTheServerButNoOtherCall() {
    Caller avatar = spawnAvatar();
    Caller onOther = other.find(owner.netId(avatar), Caller.class);
    CompletableFuture<String> answer = CallerRpc.greet(other, onOther, "you");
    CallerRpc.order(other, onOther, "jump");
    network.settle();
    assertThat(resultOf(answer)).isEqualTo("hello you");
    assertThat(avatar.heard).containsExactly("greet you");
    assertThat(avatar.lastCaller).isSameInstanceAs(network.connection(owner, server));
    assertThat(refused).hasSize(1);
  }

  @Test
  void aRelayBelowTheServerPassesCallsBothWays() {
    World viewer =
        network.addWorld(
            "the viewer", GameSchema.get(), WorldOptions.defaults().withConnectionId(900));
    network.link(viewer, other);
    other.global().add(seen);
    network.settle();
    Caller viewed = viewer.find(heroId, Caller.class);
    CallerRpc.shout(server, hero, "hey");
    CompletableFuture<String> answer = CallerRpc.greet(viewer, viewed, "far");
    network.settle();
    assertThat(viewed.heard).containsExactly("shout hey at 0");
    assertThat(resultOf(answer)).isEqualTo("hello far");
  }

  @Test
  void aRelayThatOwnsTheActorDoesNotLendItsRightsToItsClients() {
    World viewer =
        network.addWorld(
            "the viewer", GameSchema.get(), WorldOptions.defaults().withConnectionId(900));
    network.link(viewer, owner);
    owner.global().add(owned);
    owner.onRefusedCall((from, what) -> {});
    network.settle();
    Caller viewed = viewer.find(heroId, Caller.class);
    CallerRpc.order(viewer, viewed, "jump");
    CallerRpc.whisper(server, hero, "secret");
    network.settle();
    assertThat(hero.heard).isEmpty();
    assertThat(viewed.heard).isEmpty();
    assertThat(owner.refusedCalls()).isEqualTo(1);
  }

  @Test
  void callsToTheAuthorityFollowAHandOverAndComeBack() {
    World worker = lendHero();
    Caller borrowed = worker.find(heroId, Caller.class);
    CallerRpc.order(owner, owned, "there");
    CallerRpc.order(other, seen, "not mine");
    CompletableFuture<Integer> ofOwner = CallerRpc.square(owner, owned, 3);
    CompletableFuture<Integer> ofServer = CallerRpc.square(server, hero, 4);
    network.settle();
    assertThat(borrowed.heard).containsExactly("order there");
    assertThat(List.of(resultOf(ofOwner), resultOf(ofServer))).containsExactly(9, 16).inOrder();
    assertThat(refused).hasSize(1);

    server.recall(hero);
    network.settle();
    CallerRpc.order(owner, owned, "here");
    network.settle();
    assertThat(hero.heard).containsExactly("order here");
  }

  @Test
  void theNewAuthorityReachesTheOwnerAndTheObservers() {
    World worker = lendHero();
    Caller borrowed = worker.find(heroId, Caller.class);
    borrowed.health = 5;
    CallerRpc.shout(worker, borrowed, "hey");
    CompletableFuture<Boolean> answer = CallerRpc.confirm(worker, borrowed, "ready");
    network.settle();
    assertThat(owned.heard).containsExactly("shout hey at 5", "confirm ready").inOrder();
    assertThat(seen.heard).containsExactly("shout hey at 5");
    assertThat(borrowed.heard).isEmpty();
    assertThat(resultOf(answer)).isTrue();
  }

  @Test
  void aCallInTheTickOfAHandBackStillReachesTheOwnerAndTheObservers() {
    World worker = lendHero();
    Caller borrowed = worker.find(heroId, Caller.class);
    CallerRpc.shout(worker, borrowed, "done");
    CallerRpc.whisper(worker, borrowed, "bye");
    worker.handOver(borrowed, network.connection(worker, server));
    network.settle();
    assertThat(owned.heard).containsExactly("shout done at 0", "whisper bye at 0").inOrder();
    assertThat(seen.heard).containsExactly("shout done at 0");
    assertThat(refused).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, false", "1, false", "2, false", "3, false", "0, true", "1, true"})
  void callsThatCrossTheBorrowersOwnHandOverRunOnceAndInOrder(int delay, boolean lendsAgain) {
    World worker = lendHero();
    Caller borrowed = worker.find(heroId, Caller.class);
    if (lendsAgain) {
      server.onHandOver(Caller.class, back -> server.handOver(back, to(worker)));
    }
    CallerRpc.order(server, hero, "first");
    CallerRpc.order(owner, owned, "second");
    CompletableFuture<String> answer = CallerRpc.greet(owner, owned, "third");
    owner.tick();
    for (int i = 0; i < delay; i++) {
      (i % 2 == 0 ? server : worker).tick();
    }
    worker.handOver(borrowed, network.connection(worker, server));
    worker.send();
    network.settle();

    List<String> heard = new ArrayList<>(borrowed.heard);
    heard.addAll(hero.heard);
    assertThat(heard).containsExactly("order first", "order second", "greet third").inOrder();
    assertThat(resultOf(answer)).isEqualTo("hello third");
  }

  @Test
  void aCallThatCrossesARecallRunsOnce() {
    for (int delay = 0; delay < 4; delay++) {
      World worker = lendHero();
      Caller borrowed = worker.find(heroId, Caller.class);
      server.recall(hero);
      for (int i = 0; i < delay; i++) {
        network.tick();
      }
      String name = "round " + delay;
      CompletableFuture<String> answer = CallerRpc.greet(owner, owned, name);
      CallerRpc.order(server, hero, name);
      network.settle();
      int runs =
          Collections.frequency(borrowed.heard, "greet " + name)
              + Collections.frequency(hero.heard, "greet " + name);
      assertThat(resultOf(answer)).isEqualTo("hello " + name);
      assertThat(runs).isEqualTo(1);
      assertThat(hero.heard).contains("order " + name);
      assertThat(worker.refusedCalls()).isEqualTo(0);
    }
    assertThat(refused).isEmpty();
  }

  @Test
  void callsWaitInOrderForARecalledActorThatComesBackWithAClose() {
    World worker = lendHero();
    network.stall(worker);
    server.recall(hero);
    CallerRpc.order(server, hero, "first");
    CallerRpc.order(owner, owned, "second");
    network.settle();
    assertThat(hero.heard).isEmpty();

    to(worker).close("too slow");
    network.settle();
    assertThat(hero.heard).containsExactly("order first", "order second").inOrder();
  }

  @Test
  void callsWaitOnlySoLongAndInSuchNumbersForABorrowerThatIgnoresARecall() {
    network.stall(lendHero());
    server.recall(hero);
    List<CompletableFuture<Integer>> answers = new ArrayList<>();
    for (int i = 0; i <= 1024; i++) {
      answers.add(CallerRpc.square(server, hero, i));
    }
    assertThat(answers.stream().filter(CompletableFuture::isDone)).hasSize(1);

    network.advance(Duration.ofSeconds(11));
    network.tick();
    assertThat(answers.stream().allMatch(CompletableFuture::isCompletedExceptionally)).isTrue();
    assertThat(server.droppedCalls()).isEqualTo(1025);
  }

  @Test
  void aRelayedFutureFailsWhenTheFarLinkCloses() {
    World worker = lendHero();
    network.stall(worker);
    CompletableFuture<Integer> answer = CallerRpc.square(owner, owned, 3);
    network.settle();
    network.cut(worker);
    network.settle();
    assertThat(failureOf(answer))
        .hasMessageThat()
        .isEqualTo("Caller.square failed: the connection closed");
  }

  @Test
  void aFloodOfOpenCallsDoesNotGetTheOneWhoAnswersClosed() {
    Caller avatar = spawnAvatar();
    World accomplice = network.addClient();
    network.settle();
    for (int tick = 0; tick < 60; tick++) {
      for (World flooder : List.of(other, accomplice)) {
        for (int i = 0; i < 450; i++) {
          var unused =
              CallerRpc.greet(flooder, flooder.find(owner.netId(avatar), Caller.class), "you");
        }
      }
      network.advance(Duration.ofMillis(50));
      network.tick();
    }
    network.settle();

    assertThat(avatar.heard.size()).isGreaterThan(20_000);
    assertThat(server.connections()).hasSize(3);
  }

  @Test
  void aFloodOfCallsToObserversDoesNotGetASlowOneClosed() {
    Caller avatar = spawnAvatar();
    network.stall(other);
    String noise = "x".repeat(300_000);
    for (int tick = 0; tick < 260; tick++) {
      CallerRpc.shout(owner, avatar, noise);
      network.advance(Duration.ofMillis(50));
      network.tick();
    }

    assertThat(to(other).queuedBytes()).isLessThan(8_000_000);
    assertThat(server.connections()).hasSize(2);
  }
}
