package dev.statecast.internal.placement;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.channel.ChannelInfo;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.placement.Placement.GridInfo;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlacementsTest {
  private static final ChannelInfo GUILD = new ChannelInfo("guild", "chat", Map.of("size", "9"));

  private final Core core = Heroes.newCore();
  private final Grids grids = new Grids(core.env, core.actors, core.channels, core.peers);
  private final Placements placements = new Placements(core.channels, core.directory, grids);
  private final ActorRecord actor = core.authority.spawn(new Hero(), null);

  @Test
  void theGlobalChannelAloneNeedsNoPlacementButNoChannelDoes() {
    assertThat(placements.of(HeroWorlds.spawn(core, new Hero()))).isNull();
    assertThat(placements.of(actor)).isEqualTo(Placement.NOWHERE);
  }

  @Test
  void applyingAPlacementMakesItsChannelsAndItsGrid() {
    List<ChannelInfo> channels = List.of(GUILD, new ChannelInfo("party", "", Map.of()));
    Placement placement = new Placement(channels, new GridInfo("land", 10, 3), -2, 7);

    placements.apply(placement, actor);

    assertThat(placements.of(actor)).isEqualTo(placement);
    assertThat(core.directory.find("guild").type()).isEqualTo("chat");
  }

  @Test
  void theGamesCellSizeWinsWhetherItComesBeforeOrAfter() {
    Placement saved = new Placement(List.of(), new GridInfo("land", 10, 1), 4, -1);
    Placement resized = new Placement(List.of(), new GridInfo("land", 20, 2), 2, -1);
    ActorRecord later = core.authority.spawn(new Hero(), null);

    placements.apply(saved, actor);
    grids.findOrCreate("land", 20);
    placements.apply(saved, later);

    assertThat(placements.of(actor)).isEqualTo(resized);
    assertThat(placements.of(later)).isEqualTo(resized);
  }

  @Test
  void aGridThatCannotExistIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> new GridInfo("land", Double.NaN, 0));
    assertThrows(
        IllegalArgumentException.class, () -> new GridInfo("land", Double.POSITIVE_INFINITY, 0));
    assertThrows(IllegalArgumentException.class, () -> new GridInfo("land", 10, -1));
    assertThrows(IllegalArgumentException.class, () -> new GridInfo("land", 10, 11));
  }
}
