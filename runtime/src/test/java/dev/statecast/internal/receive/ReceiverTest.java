package dev.statecast.internal.receive;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.ScriptedLink;
import dev.statecast.TestCores;
import dev.statecast.TestCores.Hero;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Frames that are written by hand, as a client that has been welcomed. */
class ReceiverTest {
  private static final int CHANNEL = 9;

  private final TestCores cores =
      new TestCores(
          Limits.defaults().withMaxActorsPerClient(3).withMaxClientMessagesPerSecond(100));
  private final Core server = cores.server;
  private final ScriptedLink link = new ScriptedLink();
  private final Peer peer = cores.join(link);
  private final int first = NetId.of(peer.id, 1);
  private final List<String> heard = new ArrayList<>();
  private int tick;

  ReceiverTest() {
    server.handshake.accept(Hero.class);
    server.callbacks.spawned.add(Hero.class, (hero, none) -> heard.add("spawn"));
    server.callbacks.despawned.add(Hero.class, (hero, reason) -> heard.add(reason.name()));
  }

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void aReplicaComesAndGoesWithItsChannel() {
    receive(enter(CHANNEL, first, first + 1));
    receive(list(update(CHANNEL), UpdateField.LEFT, first));
    receive(list(update(CHANNEL), UpdateField.DESTROYED, first + 1));
    assertThat(heard).containsExactly("spawn", "spawn", "LEFT_VIEW", "DESTROYED").inOrder();
  }

  @Test
  void aMoveBetweenChannelsInOneFrameIsNotSeen() {
    receive(enter(CHANNEL, first));
    receive(list(update(CHANNEL), UpdateField.LEFT, first), enter(CHANNEL + 1, first));
    assertThat(heard).containsExactly("spawn");
  }

  @Test
  void noPartOfABadFrameReachesTheGame() {
    receive(enter(CHANNEL, first));
    receive(enter(CHANNEL, first + 1), list(update(CHANNEL), UpdateField.ENTERED, first + 2));
    assertThat(peer.closeReason())
        .isEqualTo("bad input: the actors that enter and their classes differ in number");
    assertThat(heard).containsExactly("spawn", "DISCONNECTED").inOrder();
    assertThat(server.actors.count()).isEqualTo(0);
  }

  @Test
  void aClientCannotSpawnUnderAnotherId() {
    receive(enter(CHANNEL, NetId.of(peer.id + 1, 1)));
    assertThat(peer.closeReason()).endsWith("is not in the range of connection " + peer.id);
  }

  @Test
  void aClientHasALimitOnItsActors() {
    receive(enter(CHANNEL, first, first + 1, first + 2));
    assertThat(peer.isOpen()).isTrue();
    receive(enter(CHANNEL, first + 3));
    assertThat(peer.closeReason()).endsWith("more than 3 actors (Limits.maxActorsPerClient)");
  }

  @Test
  void parentsMayNotMakeACycle() {
    WireWriter update =
        list(enter(CHANNEL, first, first + 1), UpdateField.CHILDREN, first, first + 1);
    receive(list(update, UpdateField.PARENTS, first + 1, first));
    assertThat(peer.closeReason()).endsWith("would be its own ancestor");
    assertThat(heard).isEmpty();
  }

  @Test
  void aTickThatWasNeverSentCannotBeAcknowledged() {
    WireWriter frame = frame();
    frame.varintField(FrameField.ACK, 1000);
    link.deliver(frame);
    cores.tick(10);
    assertThat(peer.closeReason()).endsWith("tick 1000 is acknowledged but was never sent");
  }

  @Test
  void aFloodOfMessagesClosesTheClient() {
    for (int i = 0; i < 200; i++) {
      link.deliver(frame());
    }
    cores.tick(10);
    assertThat(peer.closeReason()).endsWith("(Limits.maxClientMessagesPerSecond)");
  }

  @Test
  void hooksRunAroundTheGamesCallbacks() {
    server.replicas.hooks.add(
        new ReplicaHook() {
          @Override
          public void afterWriting() {
            heard.add("written");
          }

          @Override
          public void afterCallbacks() {
            heard.add("called back");
          }
        });
    receive(enter(CHANNEL, first));
    assertThat(heard).containsExactly("written", "spawn", "called back").inOrder();
  }

  private void receive(WireWriter... updates) {
    WireWriter frame = frame();
    for (WireWriter update : updates) {
      frame.bytesField(FrameField.UPDATES, update.toByteArray());
    }
    link.deliver(frame);
    cores.tick(10);
  }

  private WireWriter frame() {
    WireWriter frame = new WireWriter();
    frame.varintField(FrameField.TICK, ++tick);
    return frame;
  }

  private static WireWriter update(int channel) {
    return list(new WireWriter(), UpdateField.CHANNEL, channel);
  }

  private static WireWriter enter(int channel, int... netIds) {
    int[] classes = Arrays.stream(netIds).map(netId -> 1).toArray();
    return list(
        list(update(channel), UpdateField.ENTERED, netIds), UpdateField.ENTERED_CLASSES, classes);
  }

  private static WireWriter list(WireWriter update, int field, int... numbers) {
    Arrays.stream(numbers).forEach(number -> update.varintField(field, number));
    return update;
  }
}
