package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.LoadResult;
import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When all servers save, each actor is in a save, and loading them all gives it once. */
class ClusterSavesTest extends OnThreeServers {
  private static final int STEPS = 8;

  @Test
  void oneWorldGetsTheLatestCopyFromSavesOfAnyTwoStepsOfACrossing() throws IOException {
    List<List<byte[]>> saves = savesOfACrossing();

    for (byte[] ofWest : saves.get(0)) {
      for (byte[] ofEast : saves.get(1)) {
        int latest = Math.max(stepsIn(ofWest), stepsIn(ofEast));
        for (List<byte[]> order : List.of(List.of(ofWest, ofEast), List.of(ofEast, ofWest))) {
          World world = new World(GameSchema.get());
          for (byte[] save : order) {
            assertThat(load(world, save).skipped()).isEmpty();
          }
          assertOnce(List.of(world));
          assertThat(own(List.of(world), "hero").steps).isAtLeast(latest);
        }
      }
    }
  }

  @Test
  void soDoesTheirJsonAndALoadIntoAChannel() throws IOException {
    List<List<byte[]>> saves = savesOfACrossing();

    for (int step = 0; step < STEPS; step++) {
      World fromJson = new World(GameSchema.get());
      World inChannel = new World(GameSchema.get());
      for (byte[] save : List.of(saves.get(0).get(step), saves.get(1).get(STEPS - 1 - step))) {
        StringBuilder json = new StringBuilder();
        SaveJson.print(new ByteArrayInputStream(save), json);
        fromJson.loadJson(json.toString());
        inChannel.load(new ByteArrayInputStream(save), inChannel.channel("zone"));
      }
      assertOnce(List.of(fromJson));
      assertOnce(List.of(inChannel));
    }
  }

  @ParameterizedTest(name = "the west loads first: {0}")
  @ValueSource(booleans = {false, true})
  void aNewClusterGetsItOnceToo(boolean westFirst) throws IOException {
    List<List<byte[]>> saves = savesOfACrossing();

    for (int step = 0; step < STEPS; step++) {
      for (int eastStep : List.of(0, step, STEPS - 1)) {
        try (ThreeServers next = new ThreeServers()) {
          for (boolean isWest : List.of(westFirst, !westFirst)) {
            load(
                next.server(isWest ? 1 : 3),
                saves.get(isWest ? 0 : 1).get(isWest ? step : eastStep));
            next.run(step % 2 * 100);
          }
          next.assertConverges();
          assertOnce(next.servers());
        }
      }
    }
  }

  @Test
  void anOldCopyThatRoamsBeforeTheNewerIsLoadedStillGivesWay() throws IOException {
    List<List<byte[]>> saves = savesOfACrossing();
    byte[] newer = saves.get(1).get(STEPS - 1);
    try (ThreeServers next = new ThreeServers()) {
      load(next.server(1), saves.get(0).get(0));
      int id = next.server(1).netId(own(next.servers(), "hero"));
      for (int x : new int[] {5, -5, 5}) {
        World has = next.server(next.authoritiesOf(id).get(0));
        ThreeServers.walk(has, has.find(id, Rover.class), x, -50);
        next.run(200);
      }

      load(next.server(3), newer);
      next.assertConverges();

      assertOnce(next.servers());
      assertThat(own(next.servers(), "hero").steps).isEqualTo(stepsIn(newer));
    }
  }

  @Test
  void anActorThatHasLeftIsInNoSaveOfItsOldServerAlone() throws IOException {
    three.spawn(1, 5, 50);
    network.settle();

    assertThat(load(new World(GameSchema.get()), save(west)).actors()).isEmpty();
  }

  @Test
  void oneThatHasEndedAfterItsCrossingStaysAway() throws IOException {
    int id = west.netId(three.spawn(1, 5, 50));
    network.settle();
    east.despawn(east.find(id, Rover.class));
    World world = new World(GameSchema.get());

    load(world, save(west));
    load(world, save(east));

    assertThat(world.all(Rover.class)).isEmpty();
  }

  @ParameterizedTest(name = "loaded after {0} ms")
  @ValueSource(ints = {0, 500})
  void aReplacementsOldSaveDoesNotDoubleAnActorThatHasCrossedSince(int delay) throws IOException {
    Rover hero = spawnParty();
    byte[] old = save(west);
    ThreeServers.walk(west, hero, 5, 50);
    network.settle();
    own(three.servers(), "hero").steps = 9;
    three.kill(1);
    World next = three.replace(1);
    List<String> ended = new ArrayList<>();
    next.onDespawn(Rover.class, rover -> ended.add(rover.name));
    three.run(delay);

    LoadResult loaded = load(next, old);
    three.run(1000);

    assertOnce(three.servers());
    assertThat(own(three.servers(), "hero").steps).isEqualTo(9);
    assertThat(loaded.roots()).hasSize(1 + ended.size());
    assertThat(ended).hasSize(delay == 0 ? 0 : 1);
  }

  @Test
  void aLivingActorsReferenceFollowsItsTargetIntoAReplacement() throws IOException {
    spawnParty();
    byte[] old = save(west);
    three.kill(1);
    three.run(100);
    World next = three.replace(1);
    three.spawn(1, -5, 50).name = "stranger";
    three.run(100);
    assertThat(own(three.servers(), "guard").target).isNull();

    load(next, old);
    three.run(1000);

    assertOnce(three.servers());
  }

  @Test
  void anActorThatCrossedAfterItsNewServersLastSaveOutlivesThatServer() throws IOException {
    Rover hero = spawnParty();
    byte[] old = save(east);
    ThreeServers.walk(west, hero, 5, 50);
    three.run(1000);
    network.advance(Duration.ofSeconds(20));
    three.run(100);
    network.advance(Duration.ofSeconds(20));
    three.run(100);
    three.kill(3);

    load(three.replace(3), old);
    three.run(1000);

    assertThat(three.server(3).isMine(own(three.servers(), "hero"))).isTrue();
    assertThat(own(three.servers(), "hero").cargo).hasSize(1);
  }

  @Test
  void aServerDropsItsCopyOnceTheNewServerHasSavedTheActor() throws IOException {
    save(east);
    three.spawn(1, 5, 50).name = "emigrant";
    network.settle();
    assertThat(new String(save(west), StandardCharsets.ISO_8859_1)).contains("emigrant");

    save(east);
    three.run(31_000);

    assertThat(new String(save(west), StandardCharsets.ISO_8859_1)).doesNotContain("emigrant");
  }

  @Test
  void aReferenceToAnotherServersActorOutlivesASaveBeforeThatOneLoads() throws IOException {
    spawnParty();
    World first = new World(GameSchema.get());
    load(first, save(west));
    World second = new World(GameSchema.get());

    load(second, save(first));
    load(second, save(east));

    assertOnce(List.of(second));
  }

  @Test
  void aFixedActorComesOnceAndItsChildrenFromEveryServer() throws IOException {
    World world = new World(GameSchema.get());
    for (World server : three.servers()) {
      Rover.Weather weather = new Rover.Weather();
      weather.server = server.connectionId();
      Rover cloud = new Rover();
      server.spawn(weather);
      server.spawn(cloud);
      server.setParent(cloud, weather);
    }

    load(world, save(west));
    LoadResult second = load(world, save(east));

    assertThat(world.find(77, Rover.Weather.class).server).isEqualTo(1);
    assertThat(world.children(world.find(77, Object.class))).hasSize(2);
    assertThat(second.skipped().toString()).contains("one server's Weather");
  }

  @Test
  void anActorOnLoanIsInItsLendersSaveAtEveryStep() throws IOException {
    Rover hero = spawnParty();
    west.handOver(hero, three.cluster(1).servers().get(1));

    for (int step = 0; step < 2 * STEPS; step++) {
      World world = new World(GameSchema.get());
      load(world, save(east));
      load(world, save(west));
      assertOnce(List.of(world));
      (step % 2 == 0 ? west : east).tick();
      if (step == STEPS) {
        west.recall(hero);
      }
    }
  }

  @Test
  void aHiddenActorStaysHiddenAcrossABorder() throws IOException {
    World client = three.addClient(1, 80);
    String json = "{\"actors\": [{\"class\": \"Rover\", \"hidden\": \"SERVER_ONLY\"}]}";
    Rover trap = west.loadJson(json).root(Rover.class);
    int id = west.netId(trap);

    ThreeServers.walk(west, trap, 5, 50);
    network.settle();

    assertThat(three.authoritiesOf(id)).containsExactly(3);
    assertThat(client.all(Rover.class)).isEmpty();
  }

  /** A hero with cargo in the west, and on each side of the border a rover that looks at her. */
  private Rover spawnParty() {
    Rover hero = three.spawn(1, -5, 50);
    hero.name = "hero";
    hero.cargo.add(new Rover.Cargo());
    Rover squire = three.spawn(1, -5, 55);
    squire.name = "squire";
    squire.target = hero;
    Rover guard = three.spawn(3, 5, 55);
    guard.name = "guard";
    network.settle();
    guard.target = east.find(west.netId(hero), Rover.class);
    hero.target = west.find(east.netId(guard), Rover.class);
    network.settle();
    return hero;
  }

  /** The west's saves and the east's, one for each step. Whoever has the hero counts her steps. */
  private List<List<byte[]>> savesOfACrossing() throws IOException {
    Rover hero = spawnParty();
    int id = west.netId(hero);
    List<List<byte[]>> saves = List.of(new ArrayList<>(), new ArrayList<>());
    for (int step = 0; step < STEPS; step++) {
      saves.get(0).add(save(west));
      saves.get(1).add(save(east));
      if (step == 0) {
        ThreeServers.walk(west, hero, 5, 50);
      }
      World server = step % 2 == 0 ? west : east;
      if (server.isMine(server.find(id, Rover.class))) {
        server.find(id, Rover.class).steps++;
      }
      server.tick();
    }
    assertThat(three.authoritiesOf(id)).containsExactly(3);
    return saves;
  }

  private static void assertOnce(List<World> worlds) {
    Rover hero = own(worlds, "hero");
    assertThat(own(worlds, Rover.Cargo.class)).containsExactlyElementsIn(hero.cargo);
    assertThat(hero.cargo).hasSize(1);
    assertRefers(worlds, hero, own(worlds, "guard"));
    assertRefers(worlds, own(worlds, "guard"), hero);
    assertRefers(worlds, own(worlds, "squire"), hero);
  }

  private static void assertRefers(List<World> worlds, Rover holder, Rover target) {
    assertWithMessage("the target of the %s", holder.name).that(holder.target).isNotNull();
    assertThat(netId(worlds, holder.target)).isEqualTo(netId(worlds, target));
  }

  private static int netId(List<World> worlds, Rover rover) {
    return worlds.stream().mapToInt(world -> world.netId(rover)).max().orElseThrow();
  }

  private static Rover own(List<World> worlds, String name) {
    List<Rover> found = own(worlds, Rover.class);
    found.removeIf(rover -> !rover.name.equals(name));
    assertWithMessage(name).that(found).hasSize(1);
    return found.get(0);
  }

  private static <T> List<T> own(List<World> worlds, Class<T> type) {
    List<T> found = new ArrayList<>();
    worlds.forEach(world -> world.all(type).stream().filter(world::isMine).forEach(found::add));
    return found;
  }

  private static int stepsIn(byte[] save) throws IOException {
    World world = new World(GameSchema.get());
    load(world, save);
    return world.all(Rover.class).stream().mapToInt(rover -> rover.steps).max().orElse(0);
  }
}
