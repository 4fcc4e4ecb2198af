package dev.statecast.sample.demo;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.server.Realm;
import dev.statecast.sample.server.Saves;
import dev.statecast.testkit.TestNetwork;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The demo's check has to fail when a replica is wrong. */
class ComparisonTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World server = network.server();
  private GameClient client;
  private Scene scene;

  @BeforeEach
  void join() {
    Realm realm = new Realm(server, DataFile.builtIn(), Saves.none(), /* seed= */ 1);
    World world = network.addWorld("Ann", GameSchema.get(), WorldOptions.defaults());
    client = new GameClient(world, DataFile.builtIn(), network.address(server), "Ann");
    network.settle();
    realm.step();
    realm.pause();
    network.settle();
    scene = client.scene().orElseThrow();
    assertThat(Comparison.differences(server, client)).isEmpty();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aWrongValueIsADifference() {
    scene.hero().gold = 7;
    assertThat(theDifference()).endsWith("has gold [7], not [50]");
  }

  @Test
  void aPlaceThatIsOneStepOffIsADifference() {
    scene.characters().get(1).x += 0.01f;
    assertThat(theDifference()).contains("has place");
  }

  @Test
  void anotherCharactersSecretIsADifference() {
    scene.characters().get(1).ratings.put("town", 200);
    assertThat(theDifference()).endsWith("has ratings [{town=200}], not [{}]");
  }

  @Test
  void aMissingReplicaIsADifference() {
    Portal unsent = new Portal();
    unsent.zone = scene.zone().name;
    server.spawn(unsent);
    assertThat(theDifference()).endsWith("is missing");
  }

  @Test
  void aReplicaFromAnotherZoneIsADifference() {
    Portal portal = new Portal();
    portal.zone = "elsewhere";
    server.spawn(portal);
    network.settle();
    assertThat(theDifference()).endsWith("should be out of sight");
  }

  @Test
  void aReplicaWithNoOriginalIsADifference() {
    server.despawn(server.find(client.world().netId(scene.portals().get(0)), Portal.class));
    assertThat(theDifference()).endsWith("is only on the client");
  }

  /** The one difference, which has to fail the demo. */
  private String theDifference() {
    List<String> differences = Comparison.differences(server, client);
    assertThat(differences).hasSize(1);
    assertThat(new Report(1, 1, 1, 1, 1, 1, 1, 1, differences).exitStatus()).isEqualTo(1);
    return differences.get(0);
  }
}
