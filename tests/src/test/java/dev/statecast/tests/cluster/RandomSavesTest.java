package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rovers roam a cluster whose servers save when they like, and a new cluster loads the saves. */
class RandomSavesTest {
  private static final int ROVERS = 12;

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {1, 2, 3, 4, 5, 34, 38, 48})
  void everyRoverComesBackOnceWithItsCargoAndItsTarget(int seed) throws IOException {
    Random random = new Random(seed);
    Map<Integer, byte[]> saves = Map.of();
    for (int life = 0; life < 4; life++) {
      try (ThreeServers three = new ThreeServers()) {
        if (life == 0) {
          spawnRing(three);
        }
        List<Integer> order = new ArrayList<>(saves.keySet());
        Collections.shuffle(order, random);
        for (int id : order) {
          three.server(id).load(new ByteArrayInputStream(saves.get(id)));
          three.run(10 * random.nextInt(8));
        }
        three.assertConverges();
        assertRing(three);
        saves = roamAndSave(three, random);
      }
    }
  }

  private static void spawnRing(ThreeServers three) {
    List<Rover> rovers = IntStream.range(0, ROVERS).mapToObj(i -> three.spawn(1, -5, 5)).toList();
    for (int i = 0; i < ROVERS; i++) {
      rovers.get(i).steps = i;
      rovers.get(i).target = rovers.get((i + 1) % ROVERS);
      rovers.get(i).cargo.add(new Rover.Cargo());
    }
  }

  private static Map<Integer, byte[]> roamAndSave(ThreeServers three, Random random)
      throws IOException {
    Map<Integer, byte[]> saves = new TreeMap<>();
    while (saves.size() < 3) {
      int id = 1 + random.nextInt(3);
      World server = three.server(id);
      for (Rover rover : server.all(Rover.class)) {
        if (server.isMine(rover) && random.nextInt(3) == 0) {
          ThreeServers.walk(server, rover, random.nextInt(120) - 60, random.nextInt(120) - 60);
        }
      }
      three.network.advance(Duration.ofMillis(50));
      server.tick();
      if (random.nextInt(20) == 0) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        server.saveAll(out);
        saves.put(id, out.toByteArray());
      }
    }
    return saves;
  }

  /** Gathers all on one server, where each must see its target. */
  private static void assertRing(ThreeServers three) {
    for (World server : three.servers()) {
      server.all(Rover.class).stream()
          .filter(server::isMine)
          .forEach(rover -> ThreeServers.walk(server, rover, -50, 0));
    }
    three.assertConverges();
    World west = three.server(1);
    assertThat(
            west.all(Rover.class).stream()
                .map(
                    rover -> rover.steps + " > " + (rover.target == null ? "" : rover.target.steps))
                .toList())
        .containsExactlyElementsIn(
            IntStream.range(0, ROVERS).mapToObj(i -> i + " > " + (i + 1) % ROVERS).toList());
    assertThat(west.all(Rover.Cargo.class)).hasSize(ROVERS);
    west.all(Rover.class).forEach(rover -> assertThat(west.children(rover)).isEqualTo(rover.cargo));
  }
}
