package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Cluster;
import dev.statecast.ClusterPlan;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.CharacterRpc;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Mind;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Typing;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Spot;
import dev.statecast.sample.data.ZonePlan;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The small world on two servers. The meadow's border is at x = 96. */
class TwoServersTest {
  private static final float BORDER = 96;

  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final List<World> servers = new ArrayList<>();
  private final List<Realm> realms = new ArrayList<>();
  private GameData data;

  @AfterEach
  void converges() {
    try (network) {
      realms.forEach(Realm::pause);
      Game.catchUp(network);
      network.settle();
      network.assertConverged();
    }
  }

  @Test
  void aHeroCrossesWithItsPetInTheMiddleOfAFight() {
    start(DataFile.read(Game.SMALL_WORLD));
    GameClient ann = join("Ann", 0, 90);
    Character hero = ann.scene().orElseThrow().hero();
    servers.get(0).setParent(creature(0, "horse", 89), original(hero, ann));
    Character prey = creature(1, "hare", 104);
    prey.health.max = 60;
    prey.health.value = 60;
    prey.speed.value = 0;
    play(5);
    Character seen = ann.world().find(servers.get(1).netId(prey), Character.class);
    Character pet = ann.scene().orElseThrow().pets().get(0);
    List<Character> gone = new ArrayList<>();
    ann.world().onDespawn(Character.class, each -> gone.add(each));

    PlayerControllerRpc.attack(ann.world(), ann.scene().orElseThrow().me(), seen);
    playUntil(() -> !seen.isAlive());

    assertThat(servers.get(1).isMine(original(hero, ann))).isTrue();
    assertThat(servers.get(1).isMine(original(pet, ann))).isTrue();
    assertThat(hero.playerState.kills).isEqualTo(1);
    assertThat(gone).isEmpty();
  }

  @Test
  void aHeroWalksOverTheBorderWithoutAStumble() {
    start(DataFile.read(Game.SMALL_WORLD));
    GameClient ann = join("Ann", 0, 80);
    Character hero = ann.scene().orElseThrow().hero();
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
    play(60);
    long before = ann.simulation().corrections();

    ann.walkTo(new Spot(120, 20));
    for (int frame = 0; frame < 120; frame++) {
      float last = hero.x;
      play(1);
      assertThat(hero.x).isAtLeast(last);
    }

    assertThat(servers.get(1).isMine(original(hero, ann))).isTrue();
    assertThat(original(hero, ann).x).isEqualTo(120);
    assertThat(ann.simulation().corrections() - before).isAtMost(1);
  }

  @Test
  void aBlowAcrossTheBorderLandsAndIsRewarded() {
    start(DataFile.read(Game.SMALL_WORLD));
    GameClient ann = join("Ann", 0, BORDER - 0.5f);
    Character hero = ann.scene().orElseThrow().hero();
    Character prey = creature(1, "hare", BORDER + 0.5f);
    prey.speed.value = 0;
    play(5);
    Character seen = ann.world().find(servers.get(1).netId(prey), Character.class);

    PlayerControllerRpc.attack(ann.world(), ann.scene().orElseThrow().me(), seen);
    playUntil(() -> hero.experience > 0);

    assertThat(seen.isAlive()).isFalse();
    assertThat(servers.get(0).isMine(original(hero, ann))).isTrue();
  }

  @Test
  void aClientCannotRewardItself() {
    start(DataFile.read(Game.SMALL_WORLD));
    GameClient ann = join("Ann", 0, 50);
    Character hero = ann.scene().orElseThrow().hero();

    CharacterRpc.slew(ann.world(), hero, hero);
    play(5);

    assertThat(hero.experience).isEqualTo(0);
  }

  @Test
  void playersOnTwoServersShareOneListAPartyAndTheirChat() {
    start(DataFile.read(Game.SMALL_WORLD));
    GameClient ann = join("Ann", 0, 50);
    GameClient bob = join("Bob", 0, 50);
    type(ann, "/invite bob");
    type(bob, "/accept");
    original(bob.scene().orElseThrow().hero(), bob).putAt("meadow", new Spot(190, 20));
    play(40);

    type(ann, "/w BOB psst");
    type(bob, "/p hello");

    assertThat(ann.scene().orElseThrow().state().players).hasSize(2);
    assertThat(ann.scene().orElseThrow().party().get(0).x).isEqualTo(190);
    assertThat(bob.journal().lines().toString()).contains("psst");
    assertThat(ann.journal().lines().toString()).contains("hello");
    GameClient twin = dial("bob", 0);
    play(10);
    assertThat(twin.connection().closeReason()).contains("online already");
    bob.close();
    play(10);
    assertThat(ann.scene().orElseThrow().hero().party).isEqualTo(0);
  }

  @Test
  void campsAreFilledOnceThoughTheirCreaturesWander() {
    GameData data = DataFile.builtIn();
    start(data);

    play(GameState.frames(16));

    int planned =
        data.zones().values().stream()
            .flatMap(zone -> zone.camps().stream())
            .mapToInt(ZonePlan.Camp::count)
            .sum();
    long dwellers = 0;
    for (World server : servers) {
      dwellers +=
          server.all(Character.class).stream()
              .filter(each -> server.isMine(each) && each.mind.home != null)
              .count();
    }
    // Some are killed, and a few may be on their way when the camps are counted.
    assertThat((double) dwellers).isWithin(0.05 * planned).of(planned);
  }

  @Test
  @Tag("slow")
  void botsCrossTenThousandTimes() {
    start(DataFile.read(Game.SMALL_WORLD));
    List<GameClient> bots = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      bots.add(join("Bot" + i, i % 2, i % 2 == 0 ? 90 : 110));
    }
    Commuters commuters = new Commuters(servers, bots, BORDER);

    for (int frame = 0; commuters.crossings() < 10_000; frame++) {
      assertThat(frame).isLessThan(20_000);
      commuters.step();
      play(1);
    }

    play(40);
    commuters.assertNoneLostOrDoubled();
  }

  private void start(GameData data) {
    this.data = data;
    for (int id = 1; id <= 2; id++) {
      servers.add(
          network.addWorld(
              "server " + id, GameSchema.get(), WorldOptions.defaults().withConnectionId(id)));
    }
    ClusterPlan plan =
        Strips.plan(data, servers.stream().map(network::address).toList(), "a secret for the test");
    List<Cluster> clusters = servers.stream().map(server -> server.join(plan)).toList();
    while (realms.size() < 2) {
      network.advance(GameState.FRAME_TIME);
      network.tick();
      if (clusters.stream().allMatch(Cluster::isReady)) {
        for (int i = 0; i < 2; i++) {
          realms.add(new Realm(servers.get(i), clusters.get(i), data, Saves.none(), /* seed= */ i));
        }
      }
    }
  }

  private GameClient dial(String name, int server) {
    World world = network.addWorld(name, GameSchema.get(), WorldOptions.defaults());
    return new GameClient(world, data, network.address(servers.get(server)), name);
  }

  private GameClient join(String name, int server, float x) {
    GameClient client = dial(name, server);
    play(20);
    original(client.scene().orElseThrow().hero(), client).putAt("meadow", new Spot(x, 20));
    play(10);
    return client;
  }

  private Character creature(int server, String race, float x) {
    Character creature = realms.get(server).templates.creature(race, "beast");
    creature.putAt("meadow", new Spot(x, 20));
    creature.mind.home = new Mind.Home(-1, creature.spot(), 5);
    creature.mind.framesToWait = Integer.MAX_VALUE;
    servers.get(server).spawn(creature);
    return creature;
  }

  private Character original(Character replica, GameClient holder) {
    for (World server : servers) {
      Character found = server.find(holder.world().netId(replica), Character.class);
      if (found != null && server.isMine(found)) {
        return found;
      }
    }
    throw new AssertionError("no server has " + replica.name);
  }

  private void type(GameClient client, String line) {
    new Typing(client.scene().orElseThrow(), client.journal()).enter(line);
    play(5);
  }

  private void play(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      realms.forEach(Realm::step);
      network.advance(GameState.FRAME_TIME);
      network.tick();
    }
  }

  private void playUntil(BooleanSupplier done) {
    for (int frame = 0; !done.getAsBoolean(); frame++) {
      assertWithMessage("frames played in vain").that(frame).isLessThan(GameState.frames(60));
      play(1);
    }
  }
}
