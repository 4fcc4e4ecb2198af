package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A collection keeps its class while it waits for an actor that is in another server's save. */
@SuppressWarnings("JdkObsolete") // A game may choose any class.
class SavedCollectionsAcrossServersTest extends OnThreeServers {
  @Replicated
  static class Guild {
    @ReplicatedProperty Map<String, Collection<Rover>> ranks;
  }

  @Test
  void throughALoadAndASaveBeforeThatOneLoads() throws IOException {
    Rover hero = three.spawn(1, -5, 50);
    Guild guild = new Guild();
    guild.ranks = new TreeMap<>(Map.of("chief", new LinkedList<>(List.of(hero))));
    west.spawn(guild);
    three.run(100);
    ThreeServers.walk(west, hero, 5, 50);
    three.run(1000);
    guild.ranks = new TreeMap<>(Map.of("chief", new LinkedList<>(guild.ranks.get("chief"))));

    World first = new World(GameSchema.get());
    copy(west, first);
    World second = new World(GameSchema.get());
    copy(first, second);
    copy(east, second);

    Map<String, Collection<Rover>> ranks = second.all(Guild.class).get(0).ranks;
    assertThat(ranks).isInstanceOf(TreeMap.class);
    assertThat(ranks.get("chief")).isInstanceOf(LinkedList.class);
    assertThat(ranks.get("chief")).containsExactly(second.all(Rover.class).get(0));
  }

  private static void copy(World from, World to) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    from.saveAll(out);
    to.load(new ByteArrayInputStream(out.toByteArray()));
  }
}
