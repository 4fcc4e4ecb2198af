package dev.statecast.internal.probe;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.HeroWorlds;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProbeTest implements Probe.Listener {
  private final HeroWorlds cores = new HeroWorlds();
  private final Core server = cores.add(1);
  private final Core client = cores.add(0);
  private final Peer peer = cores.connect(server, client);
  private final Probe probe = new Probe(server.peers, server.outbox, server.sender.frames);
  private final List<String> heard = new ArrayList<>();

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void aListenerHearsOfUpdatesOnlyWhileTheProbeMeters() {
    server.loop.hooks.add(probe);
    probe.listener = this;
    Hero hero = new Hero();
    HeroWorlds.spawn(server, hero);
    cores.run(10);

    probe.setMetering(true);
    hero.gold++;
    cores.run(10);
    server.loop.close();

    assertThat(heard).containsExactly("tick", "update of channel 1", "tick", "closed").inOrder();
  }

  @Test
  void meteringStopsWithoutAListener() {
    server.loop.hooks.add(probe);
    probe.setMetering(true);

    cores.run(10);

    assertThat(probe.isMetering()).isFalse();
  }

  @Test
  void aLinkIsBehindUntilItHasBeenSentEveryChange() {
    assertThat(probe.links()).containsExactly(peer);
    assertThat(probe.isBehind(peer)).isFalse();

    HeroWorlds.spawn(server, new Hero());
    assertThat(probe.isBehind(peer)).isTrue();
    cores.run(10);
    assertThat(probe.isBehind(peer)).isFalse();
  }

  @Test
  void aFrameWithStateIsNoHeartbeat() {
    Link link = Probe.link(client.peers.all.get(0));
    HeroWorlds.spawn(server, new Hero());

    cores.runOnly(1_500, server);

    List<Boolean> heartbeats = new ArrayList<>();
    for (ByteBuffer next; (next = link.poll()) != null; ) {
      heartbeats.add(Probe.isHeartbeat(new byte[] {next.get()}));
    }
    assertThat(heartbeats).containsAtLeast(false, true).inOrder();
  }

  @Test
  void onlyACellsChannelHasACell() {
    Grids grids = new Grids(server.env, server.actors, server.channels, server.peers);
    ActorRecord record = HeroWorlds.spawn(server, new Hero());
    grids.findOrCreate("land", 10).place(record.actor(), 25, -5);

    assertThat(Probe.cellOf(Cell.of(record).channel()))
        .isEqualTo(new Probe.GridCell("land", 2, -1));
    assertThat(Probe.cellOf(server.channels.global)).isNull();
  }

  @Override
  public void updateWritten(Connection to, Probe.Update update, int bytes) {
    assertThat(to).isSameInstanceAs(peer);
    heard.add("update of channel " + update.channel().id);
  }

  @Override
  public void callQueued(CallSource source, int bytes) {
    heard.add("call");
  }

  @Override
  public void tickEnded() {
    heard.add("tick");
  }

  @Override
  public void worldClosed() {
    heard.add("closed");
  }
}
