package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.WorldOptions;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Link;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest extends LossyFixture {
  private static final Duration GRACE = Duration.ofSeconds(60);
  private static final int MESSAGES_PER_SECOND = 100;

  private final NetUnit hero = spawn();
  private final List<String> heard = new ArrayList<>();

  ResumeTest() {
    super(
        WorldOptions.defaults()
            .withResumeGrace(GRACE)
            .withLimits(Limits.defaults().withMaxClientMessagesPerSecond(MESSAGES_PER_SECOND)));
    hero.secret = "gold";
    server.setOwner(hero, down);
    network.settle();
    server.onConnection(connection -> heard.add("server: opened"));
    server.onDisconnection(connection -> heard.add("server: closed"));
    server.onRefusal(connection -> heard.add("server: refused"));
    a.onConnection(connection -> heard.add("a: opened"));
    a.onDisconnection(connection -> heard.add("a: closed"));
    a.onDespawn(NetUnit.class, unit -> heard.add("a: despawned " + unit.serial));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsTheConnectionTheOwnershipAndTheReplicas(boolean silently) {
    NetUnit replica = replicaOf(hero);
    cut(silently);
    hero.x = 5;
    settleAndCheck();

    assertThat(heard).isEmpty();
    assertThat(server.connections()).containsExactly(down);
    assertThat(a.connections()).containsExactly(up);
    assertThat(up.isSuspended() || down.isSuspended()).isFalse();
    assertThat(server.owner(hero)).isSameInstanceAs(down);
    assertThat(replicaOf(hero)).isSameInstanceAs(replica);
    assertThat(a.isOwned(replica)).isTrue();
    assertThat(replica.x).isEqualTo(5);
  }

  @Test
  void sendsOnlyWhatWasMissed() {
    NetUnit doomed = spawn();
    doomed.serial = 9;
    hero.name = "n".repeat(10_000);
    network.settle();
    outage(Duration.ofSeconds(45));
    long before = down.bytesSent();
    server.despawn(doomed);
    for (int frame = 0; frame < 800; frame++) {
      hero.x++;
      playFrames(1);
    }
    assertThat(up.isSuspended() && down.isSuspended()).isTrue();
    settleAndCheck();

    assertThat(down.bytesSent() - before).isLessThan(300);
    assertThat(heard).containsExactly("a: despawned 9");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deliversEachReliableEventOnceBothWays(boolean silently) {
    Mail mail = new Mail();
    mail.listenOn(server);
    mail.listenOn(a);
    network.setConditions(PERFECT.withDelay(FRAME.multipliedBy(2)).withLoss(0.1));
    for (int frame = 0; frame < 1000; frame++) {
      mail.send(server, down, /* reliable= */ true);
      mail.send(a, up, /* reliable= */ true);
      if (frame % 23 == 20 && (!silently || frame == 20)) {
        cut(silently);
      }
      playFrames(1);
    }
    network.settle();

    assertThat(down.closeReason()).isNull();
    assertThat(mail.everyNoteCame(up, down)).isTrue();
  }

  @Test
  void afterTheGracePeriodTheClientJoinsAnewWithNoGhosts() {
    hero.serial = 1;
    NetUnit doomed = spawn();
    doomed.serial = 2;
    NetUnit survivor = spawn();
    survivor.serial = 3;
    network.settle();
    outage(GRACE.plusSeconds(1));
    server.despawn(doomed);
    network.settle();

    assertThat(up.closeReason()).contains("did not resume within 60000 ms");
    assertThat(down.closeReason()).contains("did not resume within 60000 ms");
    assertThat(server.all(Object.class)).containsExactly(survivor);
    assertThat(a.all(Object.class)).isEmpty();

    network.advance(Duration.ofSeconds(1));
    settleAndCheck();
    assertThat(a.all(Object.class)).containsExactly(replicaOf(survivor));
    assertThat(server.connections()).hasSize(1);
    assertThat(a.connections()).containsExactly(up.successor());
  }

  @Test
  void aClientWhoseConnectionWasClosedMeanwhileIsToldSo() {
    outage(Duration.ofSeconds(1));
    down.close("kicked");
    network.settle();

    assertThat(up.closeReason()).isEqualTo("kicked");
    assertThat(up.successor()).isNull();
    assertThat(a.all(Object.class)).isEmpty();
    assertThat(server.connections()).isEmpty();
  }

  @Test
  void aGoodbyeIsNotResumed() {
    up.close("bye");
    network.tick();

    assertThat(down.closeReason()).isEqualTo("bye");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReplayedOrWrongTokenGetsNothingAndHarmsNobody(boolean wrong) throws Exception {
    List<byte[]> sent = network.record(server);
    network.cut(a);
    network.settle();
    byte[] hello = sent.get(0);
    // The hello ends with the token, and then three fields of two bytes: grace, attempt and ack.
    assertThat(hello[hello.length - 23]).isEqualTo(16);
    if (wrong) {
      hello[hello.length - 7] ^= 1;
      hello[hello.length - 3]++;
    }

    try (MemoryTransport transport = new MemoryTransport();
        Link link = transport.connect(URI.create(server.listen("mem://resume")), 1000)) {
      link.send(hello, 0, hello.length);
      hero.x = 5;
      settleAndCheck();

      assertThat(StandardCharsets.ISO_8859_1.decode(link.poll()).toString())
          .contains("cannot resume");
      assertThat(link.poll()).isNull();
    }
    assertThat(heard).containsExactly("server: refused");
    assertThat(server.connections()).containsExactly(down);
  }

  private void cut(boolean silently) {
    if (silently) {
      network.cutSilently(a);
    } else {
      network.cut(a);
    }
  }

  private void outage(Duration time) {
    network.cut(a);
    network.failDialling(a, time);
    network.tick();
  }
}
