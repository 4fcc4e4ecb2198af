package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Mind;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Spot;
import dev.statecast.testkit.TestNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A realm on the testkit's network. Tests arrange things on the server, and look at a client. */
final class Game implements AutoCloseable, AfterEachCallback {
  static final Path SMALL_WORLD = Path.of("src/test/resources/small-world.yaml");

  final TestNetwork network =
      new TestNetwork(GameSchema.get(), WorldOptions.defaults().withResumeGrace(Host.RESUME_GRACE));
  final World server = network.server();
  final Realm realm;
  private final GameData data;

  Game() {
    this(DataFile.read(SMALL_WORLD), Saves.none());
  }

  Game(Path saves) throws IOException {
    this(DataFile.read(SMALL_WORLD), Saves.in(saves));
  }

  Game(GameData data, Saves saves) {
    this.data = data;
    realm = new Realm(server, data, saves, /* seed= */ 1);
  }

  /** The small world, with one piece of its file replaced. */
  static Game edited(Path folder, String piece, String replacement) throws IOException {
    String text = Files.readString(SMALL_WORLD).replace(piece, replacement);
    return new Game(
        DataFile.read(Files.writeString(folder.resolve("world.yaml"), text)), Saves.none());
  }

  GameClient dial(String token) {
    World world = network.addWorld(token, GameSchema.get(), WorldOptions.defaults());
    return new GameClient(world, data, network.address(server), token);
  }

  Seat join(String token) {
    Seat seat = new Seat(this, dial(token));
    settle();
    return seat;
  }

  /** Joins, and is put at a spot of the first zone. */
  Seat join(String token, float x, float y) {
    Seat seat = join(token);
    seat.original().putAt("meadow", new Spot(x, y));
    settle();
    return seat;
  }

  /** A creature that stands still until something disturbs it. */
  Character creature(String race, float x, float y) {
    Character creature = realm.templates.creature(race, "beast");
    creature.putAt("meadow", new Spot(x, y));
    creature.mind.home = new Mind.Home(-1, creature.spot(), 5);
    creature.mind.framesToWait = Integer.MAX_VALUE;
    server.spawn(creature);
    settle();
    return creature;
  }

  /** Delivers what is in flight, plays one frame, and checks every replica. */
  void settle() {
    standStill();
    realm.step();
    standStill();
    network.assertConverged();
  }

  void frame() {
    realm.step();
    network.advance(GameState.FRAME_TIME);
    network.tick();
  }

  void play(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      frame();
    }
    standStill();
    network.assertConverged();
  }

  /** Delivers what is in flight, with no time passing in the game. */
  void standStill() {
    realm.pause();
    catchUp(network);
    network.settle();
  }

  /** In a pause, a client that is ahead comes back once the server has run its next inputs. */
  static void catchUp(TestNetwork network) {
    for (int frame = 0; frame < 8; frame++) {
      network.advance(GameState.FRAME_TIME);
      network.tick();
    }
  }

  void playUntil(BooleanSupplier done) {
    for (int frame = 0; !done.getAsBoolean(); frame++) {
      assertWithMessage("frames played in vain").that(frame).isLessThan(GameState.frames(60));
      play(1);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    network.close();
  }
}
