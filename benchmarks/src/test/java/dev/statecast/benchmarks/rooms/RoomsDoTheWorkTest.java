package dev.statecast.benchmarks.rooms;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RoomsDoTheWorkTest {
  @Test
  void tenTimesTheRoomsAreSentTenTimesTheBytes() {
    assertThat((double) bytesOfTenTicks(100) / bytesOfTenTicks(10)).isWithin(1).of(10);
  }

  @Test
  void aRoundMakesAndEndsItsRooms() {
    try (Churn churn = new Churn()) {
      Set<Object> seen = new HashSet<>();
      churn.network.client(7).onSpawn(Character.class, seen::add);

      churn.round();
      churn.round();

      assertThat(churn.kind.createdRooms()).isEqualTo(2 * Churn.ROOMS_PER_ROUND);
      assertThat(churn.kind.roomCount()).isEqualTo(0);
      assertThat(seen).hasSize(2 * BusyServer.ACTORS);
    }
  }

  private static long bytesOfTenTicks(int rooms) {
    try (BusyServer server = new BusyServer(rooms, Mix.BUSY)) {
      assertThat(server.kind.rooms().get(0).all(Character.class)).hasSize(BusyServer.ACTORS);
      server.sink.takeBytes();
      for (int i = 0; i < 10; i++) {
        server.prepare();
        server.run();
      }
      return server.sink.takeBytes();
    }
  }
}
