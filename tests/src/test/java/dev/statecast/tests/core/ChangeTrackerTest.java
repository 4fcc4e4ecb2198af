package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.statecast.ChangeTracker;
import dev.statecast.ReplicaSet;
import dev.statecast.ReplicationException;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameSchema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Diffs for a game with its own networking. */
class ChangeTrackerTest {
  @Replicated
  static class TrackedUnit {
    @ReplicatedProperty final int id;
    @ReplicatedProperty TrackedUnit target;
    @ReplicatedProperty final List<Integer> path = new ArrayList<>();
    @ReplicatedProperty final Map<Integer, String> notes = new LinkedHashMap<>();

    @ReplicatedProperty(component = true)
    final List<TrackedUnit> crew = new ArrayList<>();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    String plan;

    @ReplicatedProperty(onChange = "hurt")
    int health;

    final List<Integer> earlier = new ArrayList<>();

    TrackedUnit(int id) {
      this.id = id;
    }

    void hurt(int previous) {
      earlier.add(previous);
    }

    @Override
    public String toString() {
      return List.of(id, target == null ? 0 : target.id, path, notes, crew, health).toString();
    }
  }

  /** A recipient whose messages pass through bytes. */
  private final class Player {
    final ReplicaSet replicas = new ReplicaSet(GameSchema.get());
    final List<byte[]> inbox = new ArrayList<>();
    final ChangeTracker.Recipient recipient =
        tracker.addRecipient(changes -> inbox.add(changes.toByteArray()));

    void catchUp() {
      inbox.forEach(bytes -> replicas.apply(parse(bytes)));
      inbox.clear();
    }

    TrackedUnit copyOf(TrackedUnit unit) {
      return replicas.find(tracker.netId(unit), TrackedUnit.class);
    }
  }

  private final ChangeTracker<GameChannelData> tracker = new ChangeTracker<>(GameChannelData::new);
  private final Player ann = new Player();
  private final TrackedUnit unit = new TrackedUnit(1);

  private static GameChannelData parse(byte[] bytes) {
    GameChannelData message = new GameChannelData();
    try {
      message.mergeFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException(e);
    }
    return message;
  }

  @Test
  void aMessageHasOnlyTheChangesSpawnsAndRemovals() {
    int id = tracker.track(unit);
    tracker.tick();
    tracker.tick();
    unit.health = 5;
    tracker.tick();
    tracker.untrack(unit);
    tracker.tick();

    List<GameChannelData> messages = ann.inbox.stream().map(ChangeTrackerTest::parse).toList();
    assertThat(messages.stream().map(GameChannelData::spawned).toList())
        .containsExactly(List.of(id), List.of(), List.of())
        .inOrder();
    assertThat(messages.get(1).getTrackedUnitStates())
        .containsExactly(id, new TrackedUnitState().setHealth(5));
    assertThat(messages.get(2).removed()).containsExactly(id);
  }

  @Test
  void applyingRunsOnChangeAndTheCallbacks() {
    List<String> heard = new ArrayList<>();
    ann.replicas.onSpawn(TrackedUnit.class, copy -> heard.add("spawn"));
    ann.replicas.onDespawn(TrackedUnit.class, copy -> heard.add("despawn " + copy.earlier));
    unit.health = 9;
    tracker.track(unit);
    tracker.tick();
    unit.health = 4;
    tracker.tick();
    tracker.untrack(unit);
    tracker.tick();

    ann.catchUp();

    assertThat(heard).containsExactly("spawn", "despawn [0, 9]").inOrder();
  }

  @Replicated
  static class TrackedTower {
    @ReplicatedProperty int height;

    class Shadow extends TrackedUnit {
      Shadow() {
        super(0);
      }

      int length() {
        return 2 * height;
      }
    }
  }

  @Test
  void anUnmarkedInnerSubclassArrivesWithItsOuterInstance() {
    TrackedTower tower = new TrackedTower();
    tower.height = 4;
    tracker.track(tower.new Shadow());
    tracker.track(tower);
    tracker.tick();

    ann.catchUp();

    assertThat(ann.replicas.all(TrackedTower.Shadow.class).get(0).length()).isEqualTo(8);
  }

  @Test
  void onlyTheOwnerIsSentItsSecrets() {
    Player bob = new Player();
    unit.plan = "attack at dawn";
    tracker.track(unit);
    tracker.setOwner(unit, ann.recipient);
    tracker.tick();

    assertThat(new String(bob.inbox.get(0), StandardCharsets.ISO_8859_1)).doesNotContain("dawn");
    ann.catchUp();
    assertThat(ann.copyOf(unit).plan).isEqualTo("attack at dawn");

    tracker.setOwner(unit, bob.recipient);
    tracker.tick();
    ann.catchUp();
    assertThat(ann.copyOf(unit).plan).isNull();

    bob.inbox.clear();
    bob.recipient.close();
    unit.health = 1;
    tracker.tick();
    ann.catchUp();
    assertThat(bob.inbox).isEmpty();
    assertThat(ann.copyOf(unit).health).isEqualTo(1);
  }

  @Test
  void aLostRepeatedOrMergedMessageIsRefusedAndChangesNothing() {
    tracker.track(unit);
    for (unit.health = 1; unit.health <= 3; unit.health++) {
      tracker.tick();
    }
    List<GameChannelData> messages = ann.inbox.stream().map(ChangeTrackerTest::parse).toList();

    assertThrows(IllegalArgumentException.class, () -> ann.replicas.apply(messages.get(1)));
    ann.replicas.apply(messages.get(0));
    assertThrows(IllegalArgumentException.class, () -> ann.replicas.apply(messages.get(2)));
    ann.replicas.apply(messages.get(1));
    assertThrows(IllegalArgumentException.class, () -> ann.replicas.apply(messages.get(1)));
    assertThrows(IllegalArgumentException.class, () -> ann.replicas.apply(new GameChannelData()));
    assertThrows(
        InvalidProtocolBufferException.class, () -> messages.get(0).mergeFrom(ann.inbox.get(1)));
    ann.replicas.apply(messages.get(2));

    assertThat(ann.copyOf(unit).earlier).containsExactly(0, 1, 2).inOrder();
  }

  @Test
  void aFirstMessageStartsASetAfreshAndAnothersMessagesMayFollowIt() {
    TrackedUnit gone = new TrackedUnit(2);
    tracker.track(unit);
    tracker.track(gone);
    tracker.tick();
    ann.catchUp();
    tracker.untrack(gone);
    tracker.tick();
    Player again = new Player();
    tracker.tick();
    ann.inbox.clear();

    ann.replicas.apply(parse(again.inbox.get(0)));
    unit.health = 3;
    tracker.tick();
    ann.catchUp();

    assertThat(ann.replicas.all(TrackedUnit.class).toString()).isEqualTo("[" + unit + "]");
  }

  @Test
  void aRecipientThatThrowsDoesNotCostTheOthersTheirMessage() {
    var unused =
        tracker.addRecipient(
            changes -> {
              throw new IllegalStateException("the socket is closed");
            });
    Player bob = new Player();
    tracker.track(unit);

    assertThat(assertThrows(ReplicationException.class, tracker::tick))
        .hasMessageThat()
        .contains("the socket is closed");

    assertThat(bob.inbox).hasSize(1);
  }

  @Test
  void aDamagedMessageGivesAClearErrorOrApplies() {
    unit.notes.put(1, "note");
    unit.crew.add(new TrackedUnit(2));
    tracker.track(unit);
    tracker.tick();
    Random random = new Random(1);
    int refused = 0;

    for (int round = 0; round < 300; round++) {
      byte[] bytes = ann.inbox.get(0).clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        ann.replicas.apply(parse(bytes));
      } catch (IllegalArgumentException | ReplicationException e) {
        refused++;
      }
    }
    ann.catchUp();

    assertThat(refused).isGreaterThan(100);
    assertThat(ann.copyOf(unit).toString()).isEqualTo(unit.toString());
  }

  @Test
  void earlyAndLateRecipientsFollowRandomChanges() {
    Random random = new Random(7);
    List<TrackedUnit> units = new ArrayList<>();
    List<Player> players = new ArrayList<>(List.of(ann));
    for (int step = 1; step <= 2000; step++) {
      if (units.size() < 5) {
        units.add(new TrackedUnit(step));
        tracker.track(units.get(units.size() - 1));
      }
      TrackedUnit some = units.get(random.nextInt(units.size()));
      switch (random.nextInt(9)) {
        case 0 -> some.target = units.get(random.nextInt(units.size()));
        case 1 -> some.path.add(random.nextInt(some.path.size() + 1), step);
        case 2 -> some.path.removeIf(each -> random.nextBoolean());
        case 3 -> some.notes.put(random.nextInt(5), "n" + step);
        case 4 -> some.notes.remove(random.nextInt(5));
        case 5 -> some.crew.add(new TrackedUnit(-step));
        case 6 -> some.crew.removeIf(each -> random.nextBoolean());
        case 7 -> tracker.setOwner(some, players.get(random.nextInt(players.size())).recipient);
        default -> {
          units.remove(some);
          units.forEach(each -> each.target = each.target == some ? null : each.target);
          tracker.untrack(some);
        }
      }
      if (step % 500 == 0) {
        players.add(new Player());
      }
      if (step % 4 == 0) {
        tracker.tick();
        for (Player player : players) {
          player.catchUp();
          assertThat(units.stream().map(player::copyOf).toList().toString())
              .isEqualTo(units.toString());
          assertThat(player.replicas.all(TrackedUnit.class))
              .hasSize(units.stream().mapToInt(each -> 1 + each.crew.size()).sum());
        }
      }
    }
  }
}
