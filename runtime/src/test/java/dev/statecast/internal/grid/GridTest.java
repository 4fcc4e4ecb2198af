package dev.statecast.internal.grid;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GridTest {
  private final HeroWorlds cores = new HeroWorlds();
  private final Core server = cores.add(1);
  private final Core client = cores.add(0);
  private final Grids grids = new Grids(server.env, server.actors, server.channels, server.peers);
  private final CellGrid grid = grids.findOrCreate("land", 10);
  private final Peer peer = cores.connect(server, client);

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void anActorChangesCellsOnlyAMarginPastTheBorder() {
    ActorRecord record = place(9, -1);
    assertThat(List.of(Cell.of(record).column(), Cell.of(record).row()))
        .containsExactly(0, -1)
        .inOrder();
    assertThat(record.slotIn(server.channels.global)).isNull();

    grid.place(record.actor(), 11, -1);
    assertThat(Cell.of(record).column()).isEqualTo(0);
    grid.place(record.actor(), 11.1, -1);
    assertThat(Cell.of(record).column()).isEqualTo(1);
  }

  @Test
  void aViewSendsTheCellsInItsReach() {
    int near = place(5, 5).netId;
    int far = place(105, 5).netId;

    grid.view(peer, 0, 0, 20);
    cores.run(20);
    assertThat(replicaIds()).containsExactly(near);
    grid.view(peer, 100, 0, 20);
    cores.run(20);
    assertThat(replicaIds()).containsExactly(far);
  }

  @Test
  void aCellGoesWithItsLastActorAndViewer() {
    ActorRecord record = place(5, 5);
    grid.view(peer, 0, 0, 20);
    cores.run(20);

    client.loop.close();
    cores.run(20);
    assertThat(grid.viewers()).isEmpty();
    assertThat(grid.cells()).containsExactly(Cell.of(record));
    grid.remove(record.actor());
    cores.run(20);
    assertThat(grid.cells()).isEmpty();
  }

  @Test
  void aCellHasTheIntervalOfTheOutermostRingThatItIsIn() {
    grid.setRing(30, 999);
    grid.setRing(10, 100);
    grid.setRing(30, 500);
    grid.view(peer, 5, 5, 50);

    assertThat(peer.subscriptionTo(grid.cell(1, 0).channel()).intervalNanos()).isEqualTo(0);
    assertThat(peer.subscriptionTo(grid.cell(2, 0).channel()).intervalNanos())
        .isEqualTo(100_000_000);
    assertThat(peer.subscriptionTo(grid.cell(4, 0).channel()).intervalNanos())
        .isEqualTo(500_000_000);
  }

  @Test
  void aGridThatOnlyAnotherServerHasNamedEndsWithItsLastView() {
    CellGrid foreign = grids.foreign("sea", 5);
    foreign.view(peer, 0, 0, 1);
    assertThat(grids.describe()).containsExactly(grid.info());

    foreign.unview(peer);

    assertThat(grids.find("sea")).isNull();
  }

  @Test
  void whatAGridCannotDoIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> place(Double.NaN, 0));
    assertThrows(IllegalArgumentException.class, () -> grid.view(peer, 0, 0, 640));
    assertThrows(IllegalArgumentException.class, () -> grid.setMargin(11));
    assertThrows(IllegalArgumentException.class, () -> grids.findOrCreate("land", 20));
    assertThrows(IllegalArgumentException.class, () -> grids.findOrCreate("sea", 0));
    place(0, 0);
    assertThrows(IllegalStateException.class, () -> grid.setMargin(0));
  }

  private ActorRecord place(double x, double y) {
    ActorRecord record = HeroWorlds.spawn(server, new Hero());
    grid.place(record.actor(), x, y);
    return record;
  }

  private List<Integer> replicaIds() {
    return client.actors.records().stream().map(record -> record.netId).toList();
  }
}
