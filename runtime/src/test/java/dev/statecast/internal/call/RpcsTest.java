package dev.statecast.internal.call;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.TestCores;
import dev.statecast.TestCores.Hero;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.tick.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RpcsTest {
  private final TestCores cores = new TestCores();
  private final Core server = cores.server;
  private final Hero hero = cores.spawn();
  private final Core owner = cores.join();

  RpcsTest() {
    server.authority.setOwner(hero, TestCores.peerOf(server));
    cores.settle();
  }

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void theOwnersCallRunsAtTheAuthorityAndIsAnswered() {
    hero.gold = 5;
    CompletableFuture<Integer> total = earn(owner, 2);
    cores.settle();
    assertThat(hero.gold).isEqualTo(7);
    assertThat(total.getNow(0)).isEqualTo(7);
  }

  @Test
  void anotherClientsCallIsRefused() {
    List<String> refused = new ArrayList<>();
    server.callbacks.refusedCalls.add((from, what) -> refused.add(what));
    CompletableFuture<Integer> total = earn(cores.join(), 2);
    cores.settle();
    assertThat(hero.gold).isEqualTo(0);
    assertThat(refused).containsExactly("a call of Hero.earn on an actor that it does not own");
    assertThat(failureOf(total)).hasMessageThat().contains("only the actor's owner may call it");
  }

  @Test
  void aCallerLearnsNothingOfWhatTheMethodThrew() {
    CompletableFuture<Integer> total = earn(owner, -1);
    cores.settle();
    assertThat(cores.errors.get(0)).hasMessageThat().contains("a private detail");
    assertThat(failureOf(total)).hasMessageThat().doesNotContain("a private detail");
  }

  @Test
  void aRequestTimesOutAndItsLateAnswerIsDropped() {
    CompletableFuture<Integer> total = earn(owner, 1);
    Peer peer = TestCores.peerOf(owner);
    long deadline = owner.env.nowNanos + owner.env.limits.callTimeout().toNanos();
    Requests.of(peer).expire(deadline);
    assertThat(total.isDone()).isFalse();
    Requests.of(peer).expire(deadline + 1);
    assertThat(failureOf(total)).isInstanceOf(TimeoutException.class);
    cores.settle();
    assertThat(peer.droppedCalls()).isEqualTo(1);
  }

  @Test
  void aRequestFailsWithItsConnection() {
    CompletableFuture<Integer> total = earn(owner, 1);
    TestCores.peerOf(server).abort(CloseCause.LOCAL, "kicked");
    cores.settle();
    assertThat(failureOf(total))
        .hasMessageThat()
        .isEqualTo("Hero.earn failed: the connection closed: kicked");
  }

  @Test
  void aCallToObserversGoesToThoseOfTheEndOfTheTick() {
    Hero hidden = new Hero();
    ActorRecord record = server.authority.spawn(hidden, null);
    server.rpcs.call(TestCores.CHEER, hidden, none -> {}, null);
    server.rpcs.call(TestCores.CHEER, hidden, none -> {}, null);
    server.channels.add(record, server.channels.global);
    cores.settle();
    assertThat(cores.replica(owner, hidden).cheers).isEqualTo(2);
  }

  @Test
  void anActorsLastCallArrivesBeforeItGoes() {
    Hero replica = cores.replica(owner, hero);
    server.rpcs.call(TestCores.CHEER, hero, none -> {}, null);
    server.authority.despawn(hero);
    cores.settle();
    assertThat(replica.cheers).isEqualTo(1);
    assertThat(owner.actors.count()).isEqualTo(0);
  }

  @Test
  void aRouterThatTakesACallKeepsItFromRunning() {
    List<Runnable> held = new ArrayList<>();
    server.inbox.routers.add(
        new CallRouter() {
          @Override
          public boolean takesArrival(Peer from, Call call, CallValues values) {
            return held.add(() -> server.rpcs.deliverHere(from, call, values));
          }
        });
    CompletableFuture<Integer> total = earn(owner, 3);
    cores.settle();
    assertThat(hero.gold).isEqualTo(0);
    held.forEach(Runnable::run);
    cores.settle();
    assertThat(total.getNow(0)).isEqualTo(3);
  }

  private CompletableFuture<Integer> earn(Core client, int amount) {
    CompletableFuture<Integer> total = new CompletableFuture<>();
    Answer answer = Answer.completing(total, (reply, values) -> values.fields().getInt(1));
    client.rpcs.call(
        TestCores.EARN, cores.replica(client, hero), to -> to.setInt(0, amount), answer);
    return total;
  }

  private static Throwable failureOf(CompletableFuture<Integer> future) {
    return assertThrows(CompletionException.class, () -> future.getNow(0)).getCause();
  }
}
