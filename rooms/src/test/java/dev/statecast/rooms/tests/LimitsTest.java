package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.Refusal;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomException;
import dev.statecast.rooms.RoomLimits;
import dev.statecast.rooms.protocol.RoomRequest;
import dev.statecast.rooms.tests.Casino.Guest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private Casino casino;

  @AfterEach
  void close() {
    casino.close();
  }

  @Test
  void aClientCreatesThirtyRoomsAMinute() {
    start(RoomLimits.defaults());
    Guest guest = casino.guest();
    List<CompletableFuture<JoinedRoom>> tries = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      tries.add(guest.rooms().create("table", Map.of()));
      var unused = guest.rooms().leave();
    }

    assertThat(casino.failure(tries.get(30))).hasMessageThat().contains("creationsPerMinute");
    assertThat(casino.tables.createdRooms()).isEqualTo(30);
    casino.await(casino.guest().rooms().create("table", Map.of()));
    casino.play(100);
    assertThat(casino.await(guest.rooms().create("table", Map.of())).id()).isEqualTo(32);
  }

  @Test
  void afterTenWrongCodesEvenTheRightOneMustWait() {
    start(RoomLimits.defaults());
    String code = casino.tables.createPrivate(Map.of()).code();
    Guest guest = casino.guest();
    for (int i = 0; i < 10; i++) {
      assertThat(casino.refusal(guest.rooms().joinByCode("AAAAA-AAAA" + i)))
          .isEqualTo(Refusal.NOT_FOUND);
    }

    assertThat(casino.refusal(guest.rooms().joinByCode(code))).isEqualTo(Refusal.TOO_MANY_REQUESTS);
    casino.play(300);
    assertThat(casino.await(guest.rooms().joinByCode(code)).code()).isEqualTo(code);
  }

  @Test
  void diallingAgainGivesNoFreshAllowance() {
    start(
        RoomLimits.defaults()
            .withWrongCodesPerMinute(1)
            .withCreationsPerMinute(1)
            .withClientsPerAddress(2));
    String address = casino.server.listen("tcp://127.0.0.1:0");
    List<String> outcomes = new ArrayList<>();

    for (int i = 0; i < 3; i++) {
      try (World world = new World(TestSchema.get())) {
        world.connect(address);
        RoomClient rooms = RoomClient.of(world);
        for (var future :
            List.of(
                rooms.joinByCode("AAAAA-AAAAA"),
                rooms.joinOrCreate("table", Map.of("n", "" + i)))) {
          while (!future.isDone()) {
            casino.server.tick();
            world.tick();
          }
          outcomes.add(
              future
                  .handle((room, e) -> e == null ? "in" : ((RoomException) e).reason().name())
                  .join());
        }
      }
    }

    assertThat(outcomes)
        .containsExactly(
            "NOT_FOUND", "in", "NOT_FOUND", "in", "TOO_MANY_REQUESTS", "TOO_MANY_REQUESTS")
        .inOrder();
  }

  @Test
  void norDoesDiallingFromEverNewAddressesAsBehindAGateway() {
    casino =
        new Casino(
            WorldOptions.defaults().withLimits(Limits.defaults().withMaxConnections(2)),
            RoomLimits.defaults().withWrongCodesPerMinute(1).withClientsPerAddress(1_000));
    String code = casino.tables.createPrivate(Map.of()).code();
    casino.rooms.rooms().get(0).setAutoDispose(false);
    Guest veteran = casino.guest();
    casino.play(3_100);
    List<Refusal> refusals = new ArrayList<>();

    for (int i = 0; i < 4; i++) {
      Guest guesser = casino.guest();
      refusals.add(casino.refusal(guesser.rooms().joinByCode("AAAAA-AAAAA")));
      guesser.world().close();
      casino.play(2);
    }

    assertThat(refusals)
        .containsExactly(
            Refusal.NOT_FOUND,
            Refusal.NOT_FOUND,
            Refusal.TOO_MANY_REQUESTS,
            Refusal.TOO_MANY_REQUESTS)
        .inOrder();
    assertThat(casino.await(veteran.rooms().joinByCode(code)).code()).isEqualTo(code);
  }

  @Test
  void aClientThatHasAskedTooOftenCanStillLeave() {
    start(RoomLimits.defaults().withRequestsPerMinute(2));
    Guest guest = casino.guestIn(casino.room());
    casino.await(guest.rooms().list("table"));

    assertThat(casino.refusal(guest.rooms().list("table"))).isEqualTo(Refusal.TOO_MANY_REQUESTS);
    casino.await(guest.rooms().leave());
    assertThat(guest.rooms().current()).isNull();
  }

  @Test
  void aClientThatManyRoomsTurnAwayIsAnsweredSlowly() {
    start(RoomLimits.defaults());
    IntStream.range(0, 2_000).forEach(i -> casino.room());
    casino.tables.onJoinRequest((room, client) -> false);
    Guest guest = casino.guest();
    List<CompletableFuture<JoinedRoom>> tries =
        Stream.generate(() -> guest.rooms().joinOrCreate("table")).limit(100).toList();

    casino.play(5);
    assertThat(tries.stream().filter(CompletableFuture::isDone).count()).isLessThan(20);

    casino.play(200);
    assertThat(casino.rooms.refusals(Refusal.NOT_ALLOWED)).isAtLeast(30);
    assertThat(tries.get(99).isDone()).isTrue();
  }

  @Test
  void aSearchSkipsTheRoomsThatLackItsRarestOption() {
    start(RoomLimits.defaults());
    IntStream.range(0, 2_000)
        .forEach(i -> casino.tables.create(Map.of("mode", "duel", "track", "t" + i)));
    Room<?> newest = casino.rooms.find(2_000);
    newest.setOption("track", "desert");
    newest.setAutoDispose(false);
    Guest guest = casino.guest();
    List<CompletableFuture<JoinedRoom>> tries = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      var unused = guest.rooms().leave();
      tries.add(guest.rooms().joinOrCreate("table", Map.of("mode", "duel", "track", "desert")));
    }

    casino.play(5);

    assertThat(tries.get(99).isDone()).isTrue();
    assertThat(newest.players()).containsExactly(guest.onServer());
  }

  @Test
  void aServerHasOnlySoManyRooms() {
    start(RoomLimits.defaults().withMaxRooms(1));
    Room<Table> only = casino.room();
    Guest guest = casino.guest();

    assertThat(casino.refusal(guest.rooms().create("table", Map.of())))
        .isEqualTo(Refusal.TOO_MANY_ROOMS);
    only.close("");
    casino.network.settle();
    assertThat(casino.await(guest.rooms().create("table", Map.of())).id()).isEqualTo(2);
  }

  @Test
  void aModifiedClientsRequestsAreRefusedAndHarmNothing() {
    start(RoomLimits.defaults());
    Guest guest = casino.guest();
    Map<String, String> many = new HashMap<>();
    IntStream.range(0, 33).forEach(i -> many.put("key" + i, ""));
    List<Map<String, String>> badOptions =
        Arrays.asList(
            null, many, Map.of("a", "x".repeat(2048)), Collections.singletonMap("a", null));

    for (Map<String, String> options : badOptions) {
      guest
          .world()
          .sendToServer(new RoomRequest(0, RoomRequest.Action.CREATE, 0, "table", options));
      assertThat(casino.refusal(guest.rooms().create("table", options)))
          .isEqualTo(Refusal.BAD_OPTIONS);
    }
    for (RoomRequest.Action action : RoomRequest.Action.values()) {
      guest.world().sendToServer(new RoomRequest(-1, action, -1, null, null));
      guest.world().sendToServer(new RoomRequest(-1, action, -1, "x".repeat(100_000), Map.of()));
    }
    guest.world().sendToServer(new RoomRequest(0, null, 0, "table", Map.of()));
    casino.network.settle();

    assertThat(casino.rooms.refusals(Refusal.BAD_OPTIONS)).isEqualTo(badOptions.size());
    assertThat(casino.log).isEmpty();
    assertThat(casino.await(guest.rooms().create("table", Map.of("a", "x".repeat(2047)))).id())
        .isEqualTo(1);
  }

  private void start(RoomLimits limits) {
    casino = new Casino(WorldOptions.defaults(), limits);
  }
}
