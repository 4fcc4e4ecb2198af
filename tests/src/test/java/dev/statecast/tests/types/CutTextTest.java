package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Half of a surrogate pair arrives as U+FFFD. */
class CutTextTest extends ServerAndClient {
  private static final String CUT = "Dragons\uD83D\uDC09".substring(0, 8);
  private static final String MENDED = "Dragons\uFFFD";

  @ReplicatedEvent
  record Christening(String name) {}

  @Replicated
  static class NamePlate {
    @ReplicatedProperty String name = "";
    @ReplicatedProperty final Map<String, List<String>> nicknames = new LinkedHashMap<>();

    @Rpc(value = To.AUTHORITY, anyone = true)
    String shorten(String text) {
      return text + CUT;
    }
  }

  private final NamePlate plate = new NamePlate();

  @Test
  void inPropertiesAndKeysAndIsSentOnce() {
    plate.name = CUT;
    plate.nicknames.put(CUT, List.of("\uDC09\uD83D\uD83D\uDC09\uDC09"));
    NamePlate copy = replicate(plate);

    assertThat(copy.name).isEqualTo(MENDED);
    assertThat(copy.nicknames).containsExactly(MENDED, List.of("\uFFFD\uFFFD\uD83D\uDC09\uFFFD"));
    assertThat(plate.name).isEqualTo(CUT);
    assertThat(bytesOfNextTick()).isEqualTo(0);
    network.assertConverged();
  }

  @Test
  void keysThatDifferOnlyInTheirCutHalvesAreOneKey() {
    plate.nicknames.put(CUT, List.of("first"));
    plate.nicknames.put("Dragons\uD83E", List.of("second"));

    assertThat(replicate(plate).nicknames).containsExactly(MENDED, List.of("first"));
    assertThat(bytesOfNextTick()).isEqualTo(0);
    network.assertConverged();
  }

  @Test
  void inEventsArgumentsAndResults() {
    List<Christening> heard = new ArrayList<>();
    server.on(Christening.class, (from, event) -> heard.add(event));
    client.sendToServer(new Christening(CUT));
    CompletableFuture<String> result = NamePlateRpc.shorten(client, replicate(plate), CUT);
    network.settle();

    assertThat(heard).containsExactly(new Christening(MENDED));
    assertThat(result.getNow(null)).isEqualTo(MENDED + MENDED);
  }

  @Test
  void inStateMessages() throws IOException {
    NamePlateState received = new NamePlateState();
    received.mergeFrom(new NamePlateState().setName(CUT).toByteArray());

    assertThat(received.getName()).isEqualTo(MENDED);
  }

  @Test
  void inSaves() throws IOException {
    plate.name = CUT;
    server.spawn(plate);
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    server.saveAll(save);

    try (World later = new World(GameSchema.get())) {
      later.load(new ByteArrayInputStream(save.toByteArray()));
      assertThat(later.all(NamePlate.class).get(0).name).isEqualTo(MENDED);
    }
  }

  @Test
  void whileUnchangedItMakesNoGarbage() {
    int count = 2000;
    try (World world = new World(GameSchema.get())) {
      for (int i = 0; i < count; i++) {
        NamePlate each = new NamePlate();
        each.name = CUT;
        each.nicknames.put(CUT, null);
        each.nicknames.put("whole", null);
        world.spawn(each);
      }
      long least = Long.MAX_VALUE;
      for (int frame = 0; frame < 10; frame++) {
        least = Math.min(least, Allocations.of(world::tick));
      }
      assertThat(least).isLessThan(count);
    }
  }
}
