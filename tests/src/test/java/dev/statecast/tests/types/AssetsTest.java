package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import dev.statecast.ChangeTracker;
import dev.statecast.Connection;
import dev.statecast.ReplicaSet;
import dev.statecast.ReplicationException;
import dev.statecast.SaveException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Objects that both sides already have, which travel as their ids. */
public class AssetsTest extends ServerAndClient {
  /** Mutable, so that a write to it would show. */
  public static class Kind {
    int price;
  }

  static class Frame extends TextureRegion {}

  record Pile(Kind kind, int count) {}

  @ReplicatedEvent
  record Unearthed(Kind kind) {}

  @Replicated
  static class Stall {
    @ReplicatedProperty Kind special;
    @ReplicatedProperty TextureRegion sign;
    @ReplicatedProperty final Map<Kind, Integer> stock = new HashMap<>();
    @ReplicatedProperty final List<Pile> piles = new ArrayList<>();
    @ReplicatedProperty Frame frame;
    @ReplicatedProperty int visitors;

    @ReplicatedProperty(onChange = "wantedChanged")
    Kind wanted;

    Kind wantedBefore;

    void wantedChanged(Kind previous) {
      wantedBefore = previous;
    }

    @Rpc(value = To.AUTHORITY, anyone = true)
    Kind swap(Kind offered) {
      Kind given = special;
      special = offered;
      return given;
    }
  }

  @Replicated
  static class Ware {
    @ReplicatedProperty final Kind kind;

    Ware(Kind kind) {
      this.kind = kind;
    }
  }

  @Replicated
  static class Keepsake {
    static final Kind PLAIN = new Kind();
    @ReplicatedProperty final Kind kind;

    Keepsake() {
      kind = PLAIN;
    }

    Keepsake(Map<String, Kind> kinds, String id) {
      kind = kinds.get(id);
    }
  }

  private final Map<String, Kind> ours = addKinds(server, "sword", "shield");
  private final Map<String, Kind> theirs = addKinds(client, "sword", "shield");
  private final List<String> errors = new ArrayList<>();

  private static Map<String, Kind> addKinds(World world, String... ids) {
    Map<String, Kind> kinds = new LinkedHashMap<>();
    for (String id : ids) {
      kinds.put(id, new Kind());
    }
    world.assets().add(Kind.class, kinds);
    return kinds;
  }

  private Stall fullStall() {
    Stall stall = new Stall();
    stall.special = ours.get("sword");
    stall.stock.put(ours.get("shield"), 3);
    stall.piles.add(new Pile(ours.get("sword"), 2));
    return stall;
  }

  private static void assertHolds(Stall stall, Map<String, Kind> kinds) {
    assertThat(stall.special).isSameInstanceAs(kinds.get("sword"));
    assertThat(stall.stock).containsExactly(kinds.get("shield"), 3);
    assertThat(stall.piles).containsExactly(new Pile(kinds.get("sword"), 2));
    assertThat(stall.wanted).isNull();
  }

  private String failureOfSettling() {
    ReplicationException first = assertThrows(ReplicationException.class, network::settle);
    network.settle();
    return first.getMessage();
  }

  @Test
  void eachWorldGetsItsOwnObjects() {
    Stall stall = fullStall();
    Stall replica = replicate(stall);
    assertHolds(replica, theirs);

    stall.special = null;
    stall.stock.put(ours.get("sword"), 1);
    network.tick();

    assertThat(replica.special).isNull();
    assertThat(replica.stock).containsExactly(theirs.get("shield"), 3, theirs.get("sword"), 1);
    network.assertConverged();
  }

  @Test
  void aLibrarysClassAndItsSubclassesNeedOneEntry() {
    Frame oak = new Frame();
    Frame theirOak = new Frame();
    server.assets().add(TextureRegion.class, Map.of("oak", oak));
    client.assets().add(TextureRegion.class, Map.of("oak", theirOak));
    Stall stall = new Stall();
    stall.sign = oak;
    stall.frame = oak;

    Stall replica = replicate(stall);

    assertThat(replica.sign).isSameInstanceAs(theirOak);
    assertThat(replica.frame).isSameInstanceAs(theirOak);
  }

  @Test
  void aFinalFieldGetsTheAssetAndNoAssetIsWrittenTo() {
    ours.get("sword").price = 9;

    assertThat(replicate(new Ware(ours.get("sword"))).kind).isSameInstanceAs(theirs.get("sword"));
    assertThat(replicate(new Keepsake(ours, "sword")).kind).isSameInstanceAs(theirs.get("sword"));
    assertThat(theirs.get("sword").price).isEqualTo(0);
    assertThat(Keepsake.PLAIN.price).isEqualTo(0);
  }

  @Test
  void onChangeIsGivenThePreviousAsset() {
    Stall stall = new Stall();
    stall.wanted = ours.get("sword");
    Stall replica = replicate(stall);

    stall.wanted = ours.get("shield");
    network.tick();

    assertThat(replica.wantedBefore).isSameInstanceAs(theirs.get("sword"));
  }

  @Test
  void eventsAndRpcsCarryThem() {
    List<Kind> heard = new ArrayList<>();
    client.on(Unearthed.class, (from, event) -> heard.add(event.kind()));
    Stall stall = fullStall();
    Stall replica = replicate(stall);

    server.sendToAll(new Unearthed(ours.get("shield")));
    CompletableFuture<Kind> given = StallRpc.swap(client, replica, theirs.get("shield"));
    network.settle();

    assertThat(heard).containsExactly(theirs.get("shield"));
    assertThat(stall.special).isSameInstanceAs(ours.get("shield"));
    assertThat(given.getNow(null)).isSameInstanceAs(theirs.get("sword"));
  }

  @Test
  void savesAndJsonHoldTheIds(@TempDir Path folder) throws IOException {
    Stall stall = fullStall();
    server.spawn(stall);
    server.save(stall, folder.resolve("stall.save"));
    String json = server.toJson(stall);

    try (World other = new World(GameSchema.get())) {
      Map<String, Kind> kinds = addKinds(other, "sword", "shield");
      assertHolds(other.load(folder.resolve("stall.save")).root(Stall.class), kinds);
      assertHolds(other.loadJson(json).root(Stall.class), kinds);
    }
    assertThat(json).contains("\"special\": \"sword\"");
  }

  @Test
  void aGameWithItsOwnNetworkingHasThemToo() throws IOException {
    ChangeTracker<GameChannelData> tracker = new ChangeTracker<>(GameChannelData::new);
    ReplicaSet replicas = new ReplicaSet(GameSchema.get());
    tracker.assets().add(Kind.class, ours);
    replicas.assets().add(Kind.class, theirs);
    tracker.addRecipient(replicas::apply);
    tracker.track(fullStall());
    tracker.tick();
    assertHolds(replicas.all(Stall.class).get(0), theirs);

    StallState filled = new StallState();
    StallReplicator.get().fill(fullStall(), filled, server);
    StallState received = new StallState();
    received.mergeFrom(filled.toByteArray());
    received.useAssets(client.assets());
    assertThat(received.getSpecial()).isSameInstanceAs(theirs.get("sword"));
  }

  @Test
  void comparingThemMakesNoGarbage() {
    for (int i = 0; i < 100; i++) {
      server.spawn(fullStall());
    }
    network.settle();

    long least = Long.MAX_VALUE;
    for (int frame = 0; frame < 20; frame++) {
      least = Math.min(least, Allocations.of(server::send));
    }
    // Less than one object for each stall.
    assertThat(least).isLessThan(100 * 16);
  }

  @Test
  void anObjectWithNoIdIsAnErrorUntilItHasOne() {
    Stall stall = fullStall();
    Stall replica = replicate(stall);
    Kind wand = new Kind();
    stall.special = wand;
    stall.visitors = 5;

    assertThat(failureOfSettling()).containsMatch("Stall.special.*has no id.*assets\\(\\).add");
    assertThat(replica.special).isSameInstanceAs(theirs.get("sword"));
    assertThat(replica.visitors).isEqualTo(5);
    assertThrows(IllegalArgumentException.class, () -> server.sendToAll(new Unearthed(wand)));

    server.assets().add(Kind.class, Map.of("wand", wand));
    Kind theirWand = addKinds(client, "wand").get("wand");
    network.settle();
    assertThat(replica.special).isSameInstanceAs(theirWand);
  }

  @Test
  void anUnknownIdIsAnErrorAndArrivesOnceItIsAdded() {
    Stall stall = fullStall();
    Stall replica = replicate(stall);
    Kind wand = addKinds(server, "wand").get("wand");
    stall.special = wand;
    stall.stock.put(wand, 1);
    stall.piles.add(new Pile(wand, 4));
    stall.visitors = 5;

    assertThat(failureOfSettling()).containsMatch("Stall.*no Kind has the id \"wand\"");
    assertThat(replica.special).isSameInstanceAs(theirs.get("sword"));
    assertThat(replica.visitors).isEqualTo(5);
    replica.visitors = 6;

    Kind theirWand = addKinds(client, "wand").get("wand");
    network.settle();
    assertThat(replica.special).isSameInstanceAs(theirWand);
    assertThat(replica.stock).containsExactly(theirs.get("shield"), 3, theirWand, 1);
    assertThat(replica.piles).contains(new Pile(theirWand, 4));
    assertThat(replica.visitors).isEqualTo(6);
  }

  @Test
  void aReplicaWhoseConstructorNeedsTheAssetIsMadeOnceItIsAdded() {
    List<Ware> spawned = new ArrayList<>();
    client.onSpawn(Ware.class, spawned::add);
    server.spawn(new Ware(addKinds(server, "wand").get("wand")));
    assertThat(failureOfSettling()).contains("no Kind has the id \"wand\"");
    assertThat(spawned).isEmpty();

    Kind theirWand = addKinds(client, "wand").get("wand");
    network.settle();

    assertThat(spawned).hasSize(1);
    assertThat(spawned.get(0).kind).isSameInstanceAs(theirWand);
    network.assertConverged();
  }

  @Test
  void aBorrowerThatLacksAnAssetHandsTheActorBack() {
    Stall stall = fullStall();
    replicate(stall);
    Kind wand = addKinds(server, "wand").get("wand");
    stall.special = wand;
    failureOfSettling();

    server.handOver(stall, network.connectionTo(client));
    failureOfSettling();

    assertThat(server.isMine(stall)).isTrue();
    assertThat(stall.special).isSameInstanceAs(wand);
  }

  @Test
  void aClientThatSendsAnUnknownIdChangesNothing() {
    server.onError((from, error) -> errors.add(error.getMessage()));
    Stall stall = fullStall();
    Connection player = network.connectionTo(client);
    String id = "wand\n" + "x".repeat(5000);

    var unused = StallRpc.swap(client, replicate(stall), addKinds(client, id).get(id));
    network.settle();

    assertThat(stall.special).isSameInstanceAs(ours.get("sword"));
    assertThat(player.closeReason()).isNotNull();
    assertThat(errors.toString()).containsMatch("no Kind has the id \"wand\\?x{95}\\.\\.\\.\"");
  }

  @Test
  void twoKeysThatAreOneAssetHereAreReported() throws IOException {
    Stall stall = fullStall();
    stall.stock.put(ours.get("sword"), 1);
    client.onWarning(errors::add);
    client.assets().add(Kind.class, Map.of("shield", theirs.get("sword")));

    assertThat(replicate(stall).stock).hasSize(1);

    assertThat(errors.toString()).containsMatch("Stall.stock.*two ids of one asset");
    assertThat(client.loadJson(server.toJson(stall)).skipped().toString())
        .containsMatch("Stall.stock.*two ids of one asset");
  }

  @Test
  void aSaveWithAnUnknownIdIsRefusedAndKept(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("stall.save");
    server.spawn(fullStall());
    server.saveAll(file);
    byte[] saved = Files.readAllBytes(file);

    try (World other = new World(GameSchema.get())) {
      addKinds(other, "sword");
      assertThat(assertThrows(SaveException.class, () -> other.load(file)))
          .hasMessageThat()
          .containsMatch("Stall.stock.*no Kind has the id \"shield\"");
      assertThat(other.all(Object.class)).isEmpty();
      other.saveAll(file);
    }
    assertThat(Files.readAllBytes(folder.resolve("stall.save.kept-1"))).isEqualTo(saved);
  }
}
