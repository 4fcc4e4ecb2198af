package dev.statecast.benchmarks.rooms;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RoomsDoTheWorkTest {
  @Test
  void tenTimesTheRoomsAreSentTenTimesTheBytes() {
    double few = bytesOfTenTicks(1, 10);

    assertThat(bytesOfTenTicks(1, 100) / few).isWithin(1).of(10);
    assertThat(bytesOfTenTicks(10, 10) / few).isWithin(1).of(10);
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
      assertThat(seen).hasSize(2 * Matches.ACTORS);
    }
  }

  @Test
  void realClientsFollowTheirOwnRoom() {
    try (PlayedServer server = new PlayedServer(3, Mix.BUSY)) {
      server.prepare();
      server.run();
      World last = server.clients.get(11);
      last.tick();

      assertThat(last.all(Character.class).stream().map(each -> each.x).toList())
          .containsExactlyElementsIn(
              server.matches.kind.rooms().get(2).all(Character.class).stream()
                  .map(each -> each.x)
                  .toList());
      assertThat(last.all(Character.class)).hasSize(Matches.ACTORS);
    }
  }

  private static double bytesOfTenTicks(int servers, int rooms) {
    try (SinkServers server = new SinkServers(servers, rooms, Mix.BUSY)) {

      server.sink.takeBytes();
      for (int i = 0; i < 10; i++) {
        server.prepare();
        server.run();
      }
      return (double) server.sink.takeBytes();
    }
  }
}
