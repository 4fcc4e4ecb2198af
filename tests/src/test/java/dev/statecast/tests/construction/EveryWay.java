package dev.statecast.tests.construction;

import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test for each way in which Statecast makes a game's objects. */
abstract class EveryWay {
  enum Way {
    REPLICA,
    SAVE,
    JSON
  }

  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @EnumSource(Way.class)
  @interface InEveryWay {}

  final TestNetwork network = new TestNetwork(GameSchema.get());
  final World server = network.server();

  /** The world that has the copies. */
  World other;

  @AfterEach
  final void close() {
    network.close();
  }

  /** Spawns the actors, and returns the copies of those that are of the first one's class. */
  @SuppressWarnings("unchecked") // A copy has the class of its original.
  final <T> List<T> copies(Way way, T first, Object... more) throws IOException {
    server.spawn(first);
    List.of(more).forEach(server::spawn);
    if (way == Way.REPLICA) {
      other = network.addClient();
      network.settle();
    } else {
      other = new World(GameSchema.get());
      ByteArrayOutputStream saved = new ByteArrayOutputStream();
      server.saveAll(saved);
      if (way == Way.SAVE) {
        other.load(new ByteArrayInputStream(saved.toByteArray()));
      } else {
        StringBuilder json = new StringBuilder();
        SaveJson.print(new ByteArrayInputStream(saved.toByteArray()), json);
        other.loadJson(json.toString());
      }
    }
    return (List<T>) other.all(first.getClass());
  }

  final <T> T copy(Way way, T first, Object... more) throws IOException {
    return copies(way, first, more).get(0);
  }
}
