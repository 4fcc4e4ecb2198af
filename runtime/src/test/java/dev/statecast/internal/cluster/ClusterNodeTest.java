package dev.statecast.internal.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.Login;
import dev.statecast.internal.cluster.RegionMap.Region;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.resume.ResumeTokens;
import dev.statecast.internal.save.Saves;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ClusterNodeTest {
  private record Server(Core core, ClusterNode node, CellGrid land) {}

  private final HeroWorlds cores = new HeroWorlds();
  private final Map<Integer, URI> addresses =
      Map.of(1, HeroWorlds.newAddress(), 2, HeroWorlds.newAddress());

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void aFamilyMigratesWithWhatIsSecretAndWhatWasSentFirst() {
    Server west = start(1, "the right secret");
    Server east = start(2, "the right secret");
    cores.run(100);
    Hero hero = new Hero();
    hero.born = 1;
    hero.pet = new Hero();
    hero.pet.friend = hero;
    int netId = HeroWorlds.spawn(west.core, hero).netId;
    west.land.place(hero, -50, 0);
    cores.run(20);
    hero.born = 2;
    hero.secret = 3;

    west.land.place(hero, 5, 0);
    cores.run(100);
    Core latecomer = cores.add(0);
    new ClusterDialler(latecomer);
    east.land.view(cores.connect(east.core, latecomer), 5, 0, 10);
    cores.run(20);

    Hero there = (Hero) east.core.actors.find(netId);
    assertThat(west.core.actors.isMine(hero)).isFalse();
    assertThat(east.core.actors.isMine(there.pet)).isTrue();
    assertThat(there.pet.friend).isSameInstanceAs(there);
    assertThat(List.of(there.born, there.secret)).containsExactly(2, 3).inOrder();
    assertThat(hero.secret).isEqualTo(0);
    assertThat(((Hero) latecomer.actors.find(netId)).born).isEqualTo(1);
    assertThat(MigrationState.hasMigrated(east.core.actors.require(there))).isTrue();
    assertThat(cores.warnings).isEmpty();
  }

  @Test
  void aServerThatHasNotStartedIsNothingToWarnOf() {
    Server east = start(2, "the right secret");

    cores.run(3_100);

    assertThat(east.node.isReady()).isTrue();
    assertThat(cores.warnings).isEmpty();
  }

  @Test
  void norIsOneThatTakesTheLinkAndNeverAnswers() {
    cores.add(1).network.listen(addresses.get(1));
    Server east = start(2, "the right secret");
    cores.runOnly(10, east.core);
    Peer link = east.core.peers.all.get(0);

    cores.runOnly(11_000, east.core);

    assertThat(link.closeReason()).contains("Limits.handshakeTimeout");
    assertThat(cores.warnings).isEmpty();
  }

  @Test
  void aServerThatAnswersWithARefusalIsWarnedOfWhateverItsWords() {
    Core other = cores.add(1);
    other.network.listen(addresses.get(1));
    other.admission.setAuthenticator(
        (from, token) -> CompletableFuture.completedFuture(Login.refuse("go away")));
    start(2, "the right secret");

    cores.run(100);

    assertThat(cores.warnings)
        .containsExactly("the link to server 1 has closed: the login was refused: go away");
  }

  @Test
  void anOpenLinkThatIsLostIsWarnedOf() {
    Server west = start(1, "the right secret");
    start(2, "the right secret");
    cores.run(100);

    west.core.loop.close();
    cores.run(2_000);

    assertThat(cores.warnings)
        .containsExactly("the link to server 1 has closed: the world was closed");
  }

  @Test
  void aServerWithAnotherSecretIsKeptOut() {
    Server west = start(1, "the right secret");
    start(2, "the wrong secret");

    cores.run(100);

    assertThat(west.node.servers()).isEmpty();
    assertThat(cores.warnings.toString()).contains("the cluster's secret is wrong");
  }

  private Server start(int id, String secret) {
    RegionMap plan =
        new RegionMap(secret)
            .withServer(1, addresses.get(1).toString())
            .withServer(2, addresses.get(2).toString())
            .withRegion(new Region(1, "land", -100, -100, 0, 100))
            .withRegion(new Region(2, "land", 0, -100, 100, 100));
    Core core = cores.add(id);
    Grids grids = new Grids(core.env, core.actors, core.channels, core.peers);
    Placements placements = new Placements(core.channels, core.directory, grids);
    IdentityRegistry identities = new IdentityRegistry(core);
    // A migration backs its family up in the form of a save.
    new Saves(core, placements, identities);
    ResumeTokens tokens = new ResumeTokens(core, Duration.ZERO);
    var node =
        new ClusterNode(
            core, plan, new ClusterDialler(core), tokens, grids, placements, identities);
    core.network.listen(addresses.get(id));
    return new Server(core, node, grids.findOrCreate("land", 10));
  }
}
