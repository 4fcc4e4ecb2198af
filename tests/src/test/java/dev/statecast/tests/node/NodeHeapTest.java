package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.tests.GameSchema;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Node client's estimate of what its calls take on the server is never below the server's. */
class NodeHeapTest {
  sealed interface Cargo {}

  record Keg(double litres, Optional<String> brand) implements Cargo {}

  record Bale(long fibres) implements Cargo {}

  @ReplicatedEvent
  @SuppressWarnings("ArrayRecordComponent") // Arrays are among the values to be weighed.
  record Shipment(
      long[] longs,
      List<Integer> boxes,
      List<DayOfWeek> days,
      List<byte[]> blobs,
      List<Falcon> falcons,
      List<Cargo> cargo,
      Map<String, UUID> ids) {}

  @AutoClose
  private final NodeGame game =
      new NodeGame(GameSchema.get(), Limits.defaults().withMaxHeldBytesPerClient(8000));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "longs: all.map(BigInt)",
        "boxes: all",
        "days: all.map(() => 'MONDAY')",
        "blobs: all.map(() => new Uint8Array(9))",
        "falcons: all.map(() => world.all(Falcon)[0])",
        "cargo: all.map(() => new Keg({ brand: { value: 'Bräu' } }))",
        "ids: new Map(all.map((it) => [`${it}`, '00000000-0000-0001-ffff-ffffffffffff']))"
      })
  void everLargerCallsArriveUntilOneThrows(String field) {
    List<Shipment> heard = new ArrayList<>();
    game.server().on(Shipment.class, (from, shipment) -> heard.add(shipment));
    game.server().spawn(new Falcon());
    SteppedClient client = game.join();
    Connection atServer = game.connectionTo(client);
    List<String> notes =
        game.play(
            client,
            """
            const all = [];
            try {
              for (; all.length < 1000; all.push(all.length)) {
                world.sendToServer(new Shipment({ %s }));
              }
            } catch (error) {
              note(error.message);
            }
            note(all.length);
            """
                .formatted(field));

    assertThat(atServer.closeReason()).isNull();
    assertThat(notes.get(0)).contains("Limits.maxHeldBytesPerClient");
    assertThat(heard).hasSize(Integer.parseInt(notes.get(1)));
  }
}
