package dev.statecast.internal.resume;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResumeTest {
  private final HeroWorlds cores = new HeroWorlds();
  private final Core server = add(1, Duration.ofSeconds(2));
  private final Core client = add(0, Duration.ZERO);
  private final Peer atServer = cores.connect(server, client);
  private final Peer atClient = client.peers.all.get(0);

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void theBufferSendsAgainWhatHasNotBeenAcknowledged() {
    ResendBuffer buffer = new ResendBuffer();
    for (int tick : new int[] {1, 2, 200}) {
      WireWriter frame = new WireWriter();
      frame.string("frame " + tick);
      buffer.add(tick, frame);
    }

    buffer.dropUpTo(1);
    buffer.sendAgain(atServer.session);

    List<String> sent = new ArrayList<>();
    for (ByteBuffer next; (next = atClient.session.link.poll()) != null; ) {
      byte[] bytes = new byte[next.remaining()];
      next.get(bytes);
      sent.add(WireReader.of(bytes).string(100));
    }
    assertThat(sent).containsExactly("frame 2", "frame 200").inOrder();
    buffer.dropUpTo(199);
    assertThat(buffer.size()).isGreaterThan(0);
    buffer.dropUpTo(200);
    assertThat(buffer.size()).isEqualTo(0);
  }

  @Test
  void aFrameThatIsLostWithItsLinkComesOverTheNext() {
    int netId = HeroWorlds.spawn(server, new Hero()).netId;
    cores.runOnly(10, server);

    atClient.session.lost(CloseCause.LINK_LOST, "cut");
    assertThat(atClient.session.isSuspended()).isTrue();
    cores.run(100);

    assertThat(client.actors.find(netId)).isNotNull();
    assertThat(client.peers.open()).containsExactly(atClient);
    assertThat(server.peers.open()).containsExactly(atServer);
    assertThat(atClient.session.isSuspended()).isFalse();
  }

  @Test
  void afterTheGraceTheClientJoinsAnew() {
    atClient.session.lost(CloseCause.LINK_LOST, "cut");

    cores.runOnly(2_100, server);
    assertThat(atServer.closeReason()).contains("did not resume within 2000 ms");
    cores.run(200);

    assertThat(atClient.isOpen()).isFalse();
    assertThat(client.peers.open()).containsExactly(atClient.successor);
    assertThat(server.peers.open()).hasSize(1);
  }

  @Test
  void aClientThatMissedItsDismissalIsToldAndStaysAway() {
    atClient.session.lost(CloseCause.LINK_LOST, "cut");
    atServer.dismiss(CloseCause.LOCAL, "banned");

    cores.run(3_000);

    assertThat(atClient.closeReason()).isEqualTo("banned");
    assertThat(client.peers.all).isEmpty();
  }

  @Test
  void aLateAttemptCannotTakeTheConnectionFromANewerOne() {
    atClient.session.lost(CloseCause.LINK_LOST, "cut");
    cores.run(100);
    Link resumed = atServer.session.link;

    Peer late = cores.add(5).network.addDialled(atClient.uri);
    late.step = Peer.Step.AWAITS_WELCOME;
    late.session.send(
        Resumption.withToken(new HandshakeMessage(), Resumption.of(atClient).token, 0, 1).write());
    cores.run(30);

    assertThat(late.closeReason()).contains("cannot resume");
    assertThat(atServer.session.link).isSameInstanceAs(resumed);
  }

  private Core add(int id, Duration grace) {
    Core core = cores.add(id);
    core.peers.hooks.add(new ResumeTokens(core, grace));
    return core;
  }
}
