package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.WorldOptions;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomLimits;
import dev.statecast.rooms.tests.Casino.Guest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Clients come, go and shout at random on a slow network, while the server moves and ends rooms.
 */
class RandomLobbyTest {
  private static final int GUESTS = 8;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nothingCrossesAndNothingIsLeft(int seed) {
    Random random = new Random(seed);
    RoomLimits limits = RoomLimits.defaults().withCreationsPerMinute(1_000);
    try (Casino casino =
        new Casino(WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(20)), limits)) {
      List<Object> spawned = new ArrayList<>();
      List<CompletableFuture<?>> futures = new ArrayList<>();
      addRules(casino, spawned);
      List<Guest> guests = Stream.generate(casino::guest).limit(GUESTS).toList();
      casino.network.setDatagrams(seed % 2 == 0);
      casino.network.setConditions(
          NetworkConditions.perfect()
              .withDelay(Duration.ofMillis(random.nextInt(80)))
              .withLoss(0.05));

      for (int frame = 0; frame < 400; frame++) {
        act(casino, guests.get(random.nextInt(GUESTS)), random, futures);
        casino.play(1);
        guests.forEach(RandomLobbyTest::assertSeesOneRoom);
        List<Connection> seated = new ArrayList<>();
        for (Room<?> room : casino.rooms.rooms()) {
          assertThat(room.players().size()).isAtMost(room.capacity());
          seated.addAll(room.players());
        }
        assertThat(seated).containsNoDuplicates();
      }
      casino.network.settle();
      casino.network.assertConverged();
      for (Guest guest : guests) {
        Room<?> room = casino.rooms.roomOf(guest.onServer());
        JoinedRoom joined = guest.rooms().current();
        assertThat(joined == null ? 0 : joined.id()).isEqualTo(room == null ? 0 : room.id());
        futures.add(guest.rooms().leave());
      }
      casino.network.settle();

      assertThat(casino.tables.createdRooms()).isGreaterThan(10);
      assertThat(casino.rooms.rooms()).isEmpty();
      assertThat(casino.tables.playerCount()).isEqualTo(0);
      assertThat(futures.stream().filter(future -> !future.isDone()).toList()).isEmpty();
      assertThat(spawned.stream().filter(actor -> casino.server.netId(actor) != 0).toList())
          .isEmpty();
      guests.forEach(guest -> assertThat(guest.world().all(Object.class)).isEmpty());
    }
  }

  private static void addRules(Casino casino, List<Object> spawned) {
    casino.tables.onCreate(room -> spawned.add(room.state()));
    casino.tables.onJoin(
        (room, player) -> {
          Chip chip = room.spawn(Chip.of(room), player);
          chip.inlay = Chip.of(room);
          room.grid("map", 10).place(chip, 0, 0);
          room.grid("map", 10).view(player, 0, 0, 10);
          spawned.addAll(List.of(chip, chip.inlay));
        });
    casino.tables.onTick(
        room -> room.state().favourite = room.all(Chip.class).stream().findAny().orElse(null));
    casino.tables.on(
        Shout.class, (room, player, shout) -> assertThat(shout.text()).isEqualTo("" + room.id()));
  }

  private static void act(
      Casino casino, Guest guest, Random random, List<CompletableFuture<?>> futures) {
    List<Room<?>> open = casino.rooms.rooms();
    Room<?> room = open.isEmpty() ? null : open.get(random.nextInt(open.size()));
    JoinedRoom joined = guest.rooms().current();
    boolean isAsking = futures.stream().anyMatch(future -> !future.isDone());
    switch (random.nextInt(room == null ? 2 : 14)) {
      case 0, 1, 2 -> futures.add(guest.rooms().joinOrCreate("table"));
      case 3 -> futures.add(guest.rooms().join(room.id()));
      case 4 -> futures.add(guest.rooms().leave());
      case 5, 6 -> room.add(guest.onServer());
      case 7 -> room.remove(guest.onServer(), "out");
      case 8 -> room.close("over");
      case 9 -> room.setLocked(!room.isLocked());
      case 10 -> {
        if (random.nextInt(4) == 0) {
          casino.network.cut(guest.world());
        }
      }
      default -> {
        // After asking for another room, a client's events are meant for that.
        if (joined != null && !isAsking) {
          guest.world().sendToServer(new Shout("" + joined.id()));
        }
      }
    }
  }

  private static void assertSeesOneRoom(Guest guest) {
    JoinedRoom joined = guest.rooms().current();
    for (Chip chip : guest.world().all(Chip.class)) {
      assertThat(joined).isNotNull();
      assertThat(chip.room).isEqualTo(joined.id());
    }
    assertThat(guest.world().all(Table.class)).hasSize(joined == null ? 0 : 1);
  }
}
