package dev.statecast.internal.net;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.ScriptedLink;
import dev.statecast.TestCores;
import dev.statecast.internal.tick.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HandshakeTest {
  private final TestCores cores = new TestCores(Limits.defaults().withMaxConnections(3));
  private final Core server = cores.server;
  private final List<String> refusals = new ArrayList<>();

  HandshakeTest() {
    server.callbacks.refused.add(peer -> refusals.add(peer.closeReason()));
  }

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void idsAreGivenInTurnAndAFreedOneIsNotNext() {
    Core first = cores.join();
    assertThat(first.netIds.connectionId()).isEqualTo(2);
    assertThat(cores.join().netIds.connectionId()).isEqualTo(3);
    first.loop.close();
    cores.settle();
    assertThat(server.connectionIds.isInUse(2)).isFalse();
    assertThat(cores.join().netIds.connectionId()).isEqualTo(4);
  }

  @Test
  void aRestingIdIsGivenOnlyWhenNoOtherIsLeft() {
    ConnectionIds ids = server.connectionIds;
    ids.share(id -> id == 5, id -> id >= 5 && id <= 7);
    ids.rest(6);
    assertThat(List.of(ids.assign(), ids.assign(), ids.assign()))
        .containsExactly(7, 6, 0)
        .inOrder();
  }

  @Test
  void aClientsOwnIdIsTakenUnlessAnotherHasIt() {
    cores.join(9);
    assertThat(TestCores.peerOf(server).id).isEqualTo(9);
    cores.join(9);
    assertThat(refusals).hasSize(1);
    assertThat(refusals.get(0)).startsWith("connection id 9 is already in use");
  }

  @Test
  void aFullServerRefusesUntilAClientLeaves() {
    Core first = cores.join();
    cores.join();
    cores.join();
    cores.join();
    assertThat(refusals)
        .containsExactly("the server is full: it has 3 connections (Limits.maxConnections)");
    first.loop.close();
    cores.settle();
    assertThat(TestCores.peerOf(cores.join()).isOpen()).isTrue();
  }

  @Test
  void theWelcomeWaitsForTheAuthenticator() {
    CompletableFuture<Login> verdict = new CompletableFuture<>();
    server.admission.setAuthenticator((peer, token) -> verdict);
    Peer dialled = TestCores.peerOf(cores.join());
    assertThat(dialled.isOpen()).isFalse();
    verdict.complete(Login.accept());
    cores.settle();
    assertThat(dialled.isOpen()).isTrue();
    assertThat(dialled.token).isEmpty();
  }

  @Test
  void whatAnAuthenticatorThrowsIsNotPassedOn() {
    List<String> warnings = new ArrayList<>();
    server.env.warnings.addListener(warnings::add);
    server.admission.setAuthenticator(
        (peer, token) -> CompletableFuture.failedFuture(new IllegalStateException("hunter2")));
    cores.join();
    assertThat(refusals).containsExactly("the login could not be checked");
    assertThat(warnings.get(0)).contains("IllegalStateException");
    assertThat(warnings.get(0)).doesNotContain("hunter2");
  }

  @Test
  void aSilentLinkIsClosedAtTheHandshakeTimeout() {
    Peer silent = server.peers.add(new ScriptedLink(), /* dialled= */ false);
    cores.tick(10_000);
    assertThat(silent.closeReason()).isNull();
    cores.tick(1);
    assertThat(silent.closeReason()).contains("Limits.handshakeTimeout");
  }
}
