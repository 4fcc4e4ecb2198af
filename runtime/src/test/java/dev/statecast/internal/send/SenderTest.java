package dev.statecast.internal.send;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.ScriptedLink;
import dev.statecast.TestCores;
import dev.statecast.TestCores.Hero;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SenderTest {
  private final TestCores cores =
      new TestCores(Limits.defaults().withHorizon(Duration.ofSeconds(2)));
  private final Core server = cores.server;
  private final ScriptedLink link = new ScriptedLink();
  private final Peer peer = cores.join(link);

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void anActorEntersChangesAndEnds() {
    Hero hero = cores.spawn();
    assertThat(fieldsOfNextUpdates())
        .containsAtLeast(UpdateField.ENTERED, UpdateField.ENTERED_CLASSES);
    hero.gold = 1;
    assertThat(fieldsOfNextUpdates()).containsExactly(UpdateField.CHANNEL, UpdateField.DATA);
    server.authority.despawn(hero);
    assertThat(fieldsOfNextUpdates()).containsExactly(UpdateField.CHANNEL, UpdateField.DESTROYED);
  }

  @Test
  void nothingIsSentWhileNothingThatThePeerMaySeeChanges() {
    Hero hero = cores.spawn();
    cores.settle();
    hero.secret = 1;
    assertThat(fieldsOfNextUpdates()).isEmpty();
    assertThat(link.sent).isEmpty();
  }

  @Test
  void aFilterMakesAnActorLeaveAndEnterAgain() {
    cores.spawn();
    cores.settle();
    peer.setFilter(actor -> false);
    assertThat(fieldsOfNextUpdates()).containsExactly(UpdateField.CHANNEL, UpdateField.LEFT);
    peer.setFilter(null);
    assertThat(fieldsOfNextUpdates()).contains(UpdateField.ENTERED);
  }

  @Test
  void aFullLinkGetsNothingAndThenOneFrameCatchesUp() {
    Hero hero = cores.spawn();
    cores.settle();
    link.queuedBytes = 1 << 20;
    for (hero.gold = 1; hero.gold < 4; hero.gold++) {
      assertThat(fieldsOfNextUpdates()).isEmpty();
    }
    link.queuedBytes = 0;
    assertThat(fieldsOfNextUpdates()).containsExactly(UpdateField.CHANNEL, UpdateField.DATA);
    assertThat(fieldsOfNextUpdates()).isEmpty();
  }

  @Test
  void aLinkThatStaysFullIsClosedAtTheHorizon() {
    link.queuedBytes = 1 << 20;
    cores.tick(10);
    cores.tick(2000);
    assertThat(peer.closeReason()).isNull();
    cores.tick(1);
    assertThat(peer.closeReason()).endsWith("over 2000 ms (Limits.horizon)");
  }

  @Test
  void aPeerThatIsClosedGetsItsLastChangesAndCalls() {
    Hero hero = cores.spawn();
    Core client = cores.join();
    Hero replica = cores.replica(client, hero);
    hero.gold = 3;
    server.rpcs.call(TestCores.CHEER, hero, none -> {}, null);
    TestCores.peerOf(server).close("bye");
    cores.settle();
    assertThat(replica.gold).isEqualTo(3);
    assertThat(replica.cheers).isEqualTo(1);
  }

  /** The field numbers in the channel updates that the next tick sends over the link. */
  private List<Integer> fieldsOfNextUpdates() {
    link.sent.clear();
    cores.tick(10);
    List<Integer> numbers = new ArrayList<>();
    for (byte[] frame : link.sent) {
      for (WireReader in = WireReader.of(frame); in.hasMore(); ) {
        int tag = in.tag();
        if (Tags.number(tag) != FrameField.UPDATES) {
          in.skip(tag);
          continue;
        }
        for (WireReader update = WireReader.of(in.bytes(frame.length)); update.hasMore(); ) {
          int field = update.tag();
          numbers.add(Tags.number(field));
          update.skip(field);
        }
      }
    }
    return numbers;
  }
}
