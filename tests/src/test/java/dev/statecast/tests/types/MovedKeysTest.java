package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.utils.ObjectMap;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An actor is taken out of sets and maps, changed and put back between two ticks. */
@SuppressWarnings("JdkObsolete") // Old games use these classes.
class MovedKeysTest extends ServerAndClient {
  @Replicated
  static final class RankedClub {
    @ReplicatedProperty int division;
  }

  @Replicated
  static final class RankedPlayer implements Comparable<RankedPlayer> {
    @ReplicatedProperty int rank;
    @ReplicatedProperty RankedClub club;

    int place() {
      return rank + (club == null ? 0 : 100 * club.division);
    }

    @Override
    public int compareTo(RankedPlayer other) {
      return Integer.compare(place(), other.place());
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof RankedPlayer player && player.place() == place();
    }

    @Override
    public int hashCode() {
      return place();
    }
  }

  record Seeding(RankedPlayer player, int round) {}

  record Squad(Set<RankedPlayer> players) {
    Squad {
      players = Set.copyOf(players);
    }
  }

  @Replicated
  static class RankedLeague {
    @ReplicatedProperty Map<RankedPlayer, Integer> points = new HashMap<>();
    @ReplicatedProperty final Hashtable<RankedPlayer, Integer> goals = new Hashtable<>();
    @ReplicatedProperty final Set<Seeding> seedings = new LinkedHashSet<>();
    @ReplicatedProperty final SortedSet<RankedPlayer> table = new TreeSet<>();
    @ReplicatedProperty Map<RankedPlayer, Integer> fines = new TreeMap<>(Comparator.reverseOrder());
    @ReplicatedProperty Queue<RankedPlayer> draft = new PriorityQueue<>();
    @ReplicatedProperty List<Squad> squads = List.of();

    @ReplicatedProperty ObjectMap<RankedPlayer, Integer> caps = new ObjectMap<>();
  }

  private final RankedLeague league = new RankedLeague();
  private final List<RankedPlayer> players = Stream.generate(RankedPlayer::new).limit(9).toList();
  private final RankedPlayer mover = players.get(0);

  @BeforeEach
  void spawn() {
    server.spawn(league);
    for (int i = 0; i < players.size(); i++) {
      players.get(i).rank = i;
      server.spawn(players.get(i));
    }
    change(() -> {});
  }

  @Test
  void onlyTheActorsOwnPropertyChanges() {
    change(() -> mover.rank = 50);

    assertFindsEveryone(client);
    assertFindsEveryone(lateJoiner());
  }

  @Test
  void aValueOfTheMapChangesInTheSameFrame() {
    mover.rank = 50;
    fill();
    league.points.put(mover, 7);
    network.tick();

    assertThat(replica(client, league).points.get(replica(client, mover))).isEqualTo(7);
    assertThat(replica(client, league).points).hasSize(players.size());
  }

  @Test
  void theHashCodeDependsOnAnotherActor() {
    RankedClub club = new RankedClub();
    server.spawn(club);
    change(() -> mover.club = club);
    change(() -> club.division = 3);

    assertFindsEveryone(client);
  }

  @Test
  void theFramesCallbacksFindTheActor() {
    List<Boolean> found = new ArrayList<>();
    RankedLeague copy = replica(client, league);
    client.onUpdate(RankedPlayer.class, player -> found.add(copy.points.containsKey(player)));
    change(() -> mover.rank = 50);

    assertThat(found).containsExactly(true);
  }

  @Test
  void aClientsOwnActorsOnItsServer() {
    server.accept(RankedLeague.class);
    server.accept(RankedPlayer.class);
    World owner = lateJoiner();
    RankedLeague own = new RankedLeague();
    RankedPlayer player = new RankedPlayer();
    own.points.put(player, 4);
    int leagueId = owner.spawn(own);
    int playerId = owner.spawn(player);
    network.settle();

    own.points.clear();
    player.rank = 50;
    own.points.put(player, 4);
    network.settle();

    RankedPlayer key = server.find(playerId, RankedPlayer.class);
    assertThat(server.find(leagueId, RankedLeague.class).points.get(key)).isEqualTo(4);
  }

  private void change(Runnable change) {
    change.run();
    fill();
    network.tick();
  }

  private void fill() {
    List.of(league.points, league.goals, league.fines).forEach(Map::clear);
    List.of(league.seedings, league.table, league.draft).forEach(Collection::clear);
    league.caps.clear();
    for (RankedPlayer player : players) {
      List.of(league.points, league.goals, league.fines).forEach(map -> map.put(player, 1));
      league.seedings.add(new Seeding(player, 1));
      league.table.add(player);
      league.draft.add(player);
      league.caps.put(player, 1);
    }
    league.squads = List.of(new Squad(league.table));
  }

  private void assertFindsEveryone(World world) {
    RankedLeague copy = replica(world, league);
    List<RankedPlayer> inOrder = league.table.stream().map(each -> replica(world, each)).toList();
    for (RankedPlayer player : inOrder) {
      assertThat(copy.points.get(player)).isEqualTo(1);
      assertThat(copy.goals.get(player)).isEqualTo(1);
      assertThat(copy.fines.get(player)).isEqualTo(1);
      assertThat(copy.caps.get(player)).isEqualTo(1);
      assertThat(copy.seedings.contains(new Seeding(player, 1))).isTrue();
      assertThat(copy.squads.get(0).players().contains(player)).isTrue();
    }
    assertThat(List.copyOf(copy.table)).isEqualTo(inOrder);
    assertThat(copy.draft.peek()).isSameInstanceAs(inOrder.get(0));
    assertThat(copy.fines.keySet().iterator().next()).isSameInstanceAs(replica(world, mover));
  }
}
