package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;
import static dev.statecast.tests.saves.Saves.spawnChild;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.LoadResult;
import dev.statecast.SaveException;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a load nobody sees more than before the save. */
class SavedPlacesTest {
  private final World world = newWorld();
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();

  @AfterEach
  void close() {
    network.close();
  }

  @ParameterizedTest(name = "through JSON: {0}")
  @ValueSource(booleans = {false, true})
  void channelsCellsAndDormancyComeBack(boolean json) throws IOException {
    spawnPlaced(world);

    assertPlaced(json ? server.loadJson(print(saveAll(world))) : load(server, saveAll(world)));
  }

  @Test
  void theyComeBackFromTheFilesOfVersion2() throws IOException {
    Path data = Path.of("src/test/resources/saves");
    byte[] save = Files.readAllBytes(data.resolve("version-2-places.save"));

    assertThat(print(save)).isEqualTo(Files.readString(data.resolve("version-2-places.json")));
    assertPlaced(load(server, save));
  }

  @Test
  void aLoadIntoOneChannelIgnoresThem() throws IOException {
    spawnPlaced(world);
    Channel zone = server.channel("zone");

    LoadResult loaded = server.load(new ByteArrayInputStream(saveAll(world)), zone);

    assertThat(zone.actors()).containsExactlyElementsIn(loaded.actors());
    assertThat(server.channels()).containsExactly(server.global(), zone);
    assertThat(loaded.actors().stream().filter(server::isDormant).toList()).isEmpty();
  }

  @Test
  void oneActorKeepsItsPlaceInASaveAndInJson() throws IOException {
    SavedItem note = SavedItem.named("note");
    world.spawn(note, world.createChannel("gm", "staff", Map.of()));
    world.channel("other");

    load(server, save(world, note));
    server.loadJson(world.toJson(note));

    assertThat(seen()).isEmpty();
    assertThat(server.channels("staff").get(0).actors()).hasSize(2);
    assertThat(server.findChannel("other")).isNull();
  }

  @Test
  void aSecretComponentThatIsSavedAloneLoadsInNoChannel() throws IOException {
    SavedCart cart = spawn(world, new SavedCart());

    Object contraband = load(server, save(world, cart.contraband)).root(Object.class);
    load(server, save(world, cart.wheel));

    assertThat(seen()).containsExactly("wheel");
    server.global().add(contraband);
    assertThat(seen()).containsExactly("wheel", "contraband");
  }

  @Test
  void aDormantActorIsSavedWithTheComponentsThatItHasNow() throws IOException {
    SavedCart cart = spawn(world, new SavedCart());
    world.setDormant(cart, true);
    world.tick();
    cart.contraband = SavedItem.named("gold");

    SavedCart copy = load(server, saveAll(world)).root(SavedCart.class);

    assertThat(copy.contraband.name).isEqualTo("gold");
    assertThat(server.children(copy)).containsExactly(copy.wheel, copy.contraband, copy.dust);
  }

  @Test
  void theGameMaySetItsChannelsAndGridsUpAfterTheLoad() throws IOException {
    spawnPlaced(world);
    load(server, saveAll(world));

    Channel gm = server.createChannel("gm", "admins", Map.of("door", "shut"));
    Grid map = server.grid("map", 100);
    map.setMargin(1);

    assertThat(gm.type()).isEqualTo("admins");
    assertThat(gm.metadata()).containsExactly("door", "shut", "rank", "3");
    assertThat(gm.actors()).hasSize(3);
    assertThrows(IllegalArgumentException.class, () -> server.createChannel("gm", "", Map.of()));
    assertThrows(IllegalArgumentException.class, () -> server.grid("map", 10));
    assertThat(seen()).containsExactly("public", "both");
    map.view(network.connectionTo(network.client(0)), 9050, -9050, 1);
    assertThat(seen()).containsExactly("public", "both", "far");
  }

  @Test
  void whatTheGameHasSetUpBeforeTheLoadStays() throws IOException {
    spawnPlaced(world);
    Channel gm = server.createChannel("gm", "admins", Map.of());
    Channel lobby = server.channel("empty");
    Grid map = server.grid("map", 100);

    load(server, saveAll(world));

    assertThat(gm.type()).isEqualTo("admins");
    assertThat(lobby.type()).isEqualTo("lobby");
    assertThat(seen()).containsExactly("public", "both");
    map.view(network.connectionTo(network.client(0)), 9050, -9050, 1);
    assertThat(seen()).containsExactly("public", "both", "far");
  }

  @Test
  void aLoadThatFailsMakesNoChannel() throws IOException {
    spawnPlaced(world);
    world.spawn(new SavedCalendar());
    server.spawn(new SavedCalendar());

    assertThrows(SaveException.class, () -> load(server, saveAll(world)));

    assertThat(server.channels()).containsExactly(server.global());
  }

  static void spawnPlaced(World world) {
    Channel gm = world.createChannel("gm", "staff", Map.of("rank", "3"));
    world.createChannel("empty", "lobby", Map.of());
    world.setDormant(spawn(world, SavedItem.named("public")), true);
    gm.add(spawn(world, SavedItem.named("both")));
    SavedItem room = SavedItem.named("room");
    world.spawn(room, gm);
    spawnChild(world, SavedItem.named("desk"), room);
    world.grid("map", 10).place(spawn(world, SavedItem.named("far")), 9005, -9005);
    world.global().remove(spawn(world, SavedItem.named("nowhere")));
  }

  private void assertPlaced(LoadResult loaded) {
    assertThat(loaded.skipped()).isEmpty();
    assertThat(loaded.actors()).hasSize(6);
    assertThat(seen()).containsExactly("public", "both");
    assertThat(loaded.actors().stream().filter(server::isDormant).toList())
        .containsExactly(loaded.actors().get(0));
    assertThat(server.channels().stream().map(Channel::type).toList())
        .containsExactly("", "staff", "lobby")
        .inOrder();
    assertThat(server.channel("gm").metadata()).containsExactly("rank", "3");

    Connection client = network.connectionTo(network.client(0));
    server.channel("gm").subscribe(client);
    server.grid("map", 10).view(client, 9025, -9005, 1);
    assertThat(seen()).containsExactly("public", "both", "room", "desk");
    server.grid("map", 10).view(client, 9005, -9005, 1);
    assertThat(seen()).containsExactly("public", "both", "room", "desk", "far");
  }

  private List<String> seen() {
    network.settle();
    return network.client(0).all(SavedItem.class).stream().map(item -> item.name).toList();
  }
}
