package dev.statecast.internal.cluster;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.cluster.RegionMap.Region;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.tick.Core;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RegionMapTest {
  private static final RegionMap SERVERS =
      new RegionMap("sixteen letters!").withServer(1, "mem://one").withServer(2, "mem://two");
  private static final Region WEST = new Region(1, "land", -100, -100, 0, 100);
  private static final Region EAST = new Region(2, "land", 0, -100, 100, 100);
  private static final RegionMap PLAN = SERVERS.withRegion(WEST).withRegion(EAST);

  private final Core core = Heroes.newCore();
  private final Grids grids = new Grids(core.env, core.actors, core.channels, core.peers);
  private final CellGrid land = grids.findOrCreate("land", 10);

  @Test
  void aCellBelongsToTheRegionThatHoldsItsMiddle() {
    assertThat(PLAN.serverOf(land, -1, 0)).isEqualTo(1);
    assertThat(PLAN.serverOf(land, 0, 0)).isEqualTo(2);
    assertThat(PLAN.serverOf(land, 10, 0)).isEqualTo(0);
    assertThat(PLAN.serverOf(grids.findOrCreate("sea", 10), 0, 0)).isEqualTo(0);
  }

  @Test
  void aServerSeesItsSightAndOneCellPastItsRegion() {
    assertThat(PLAN.sees(1, cell(0))).isTrue();
    assertThat(PLAN.sees(1, cell(1))).isFalse();
    assertThat(PLAN.withSight(20).sees(1, cell(2))).isTrue();
    assertThat(PLAN.withSight(20).sees(1, cell(3))).isFalse();
  }

  @Test
  void theFingerprintIgnoresAddressesAndOrder() {
    RegionMap elsewhere =
        new RegionMap("sixteen letters!").withServer(2, "mem://b").withServer(1, "mem://a");

    assertThat(elsewhere.withRegion(EAST).withRegion(WEST).fingerprint())
        .isEqualTo(PLAN.fingerprint());
    assertThat(elsewhere.withRegion(EAST).fingerprint()).isNotEqualTo(PLAN.fingerprint());
  }

  @Test
  void aPlanThatCannotWorkIsRefused() {
    assertRefused("the secret needs at least 16 characters", () -> new RegionMap("short"));
    assertRefused("server 1 is in the plan already", () -> PLAN.withServer(1, "mem://x"));
    assertRefused("at most 1024 bytes", () -> PLAN.withServer(3, "mem://" + "x".repeat(1024)));
    assertRefused("overlaps", () -> PLAN.withRegion(new Region(1, "land", 99, 99, 200, 200)));
    assertRefused("is empty", () -> PLAN.withRegion(new Region(1, "100%s", 1, 1, 1, 2)));
    assertRefused("0 or more, not NaN", () -> PLAN.withSight(Double.NaN));
  }

  @Test
  void aClusterHasAtMost64Servers() {
    RegionMap plan = SERVERS;
    for (int id = 3; id <= 64; id++) {
      plan = plan.withServer(id, "mem://s" + id);
    }
    RegionMap full = plan;

    assertRefused("at most 64 servers", () -> full.withServer(65, "mem://more"));
  }

  private Cell cell(int column) {
    return new Cell(land, column, 0, core.channels.global);
  }

  private static void assertRefused(String reason, Executable mistake) {
    assertThat(assertThrows(IllegalArgumentException.class, mistake))
        .hasMessageThat()
        .contains(reason);
  }
}
