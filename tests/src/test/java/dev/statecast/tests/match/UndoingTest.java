package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A rollback leaves no trace of a step, and keeps the game's objects. */
class UndoingTest {
  record Grade(int rank) {}

  @ReplicatedStruct
  static class Dial {
    int turns;
  }

  @Replicated
  static class Cog {
    @ReplicatedProperty int teeth;
    @ReplicatedProperty Cog next;
  }

  @Replicated(dormant = true)
  static class Mill {
    @ReplicatedProperty List<Integer> front = new ArrayList<>();
    @ReplicatedProperty List<Integer> back = new ArrayList<>();
    @ReplicatedProperty Vector2 place = new Vector2();
    @ReplicatedProperty Vector2 lastPlace = new Vector2();
    @ReplicatedProperty byte[] cells = new byte[2];
    @ReplicatedProperty Grade grade = LOW;
    @ReplicatedProperty Map<String, Dial> dials = Map.of("main", new Dial());
    @ReplicatedProperty List<Cog> favourites = List.of();
    @ReplicatedProperty Cog target;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    int secret;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    int first;

    @ReplicatedProperty(component = true)
    final List<Cog> cogs = new ArrayList<>();
  }

  @Replicated
  static class Gearbox {
    @ReplicatedProperty final List<Integer> ratios = new ArrayList<>();
    @ReplicatedProperty int runs;

    @ReplicatedProperty(component = true)
    final Cog cog = new Cog();
  }

  private static final Grade LOW = new Grade(0);

  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World world = network.server();
  private final Match match = Match.host(world, Party.TWO.withPlayers(1).withSecretsShared());
  private final Mill mill = new Mill();
  private final List<String> heard = new ArrayList<>();
  private Consumer<Step> rules = step -> {};

  UndoingTest() {
    // It has each step run twice.
    SyncTest.of(match);
    match.onStep(step -> rules.accept(step));
    world.spawn(mill);
    run(step -> {});
    world.onSpawn(Object.class, actor -> heard.add("+" + actor.getClass().getSimpleName()));
    world.onDespawn(Object.class, actor -> heard.add("-" + actor.getClass().getSimpleName()));
  }

  @AfterEach
  void close() {
    network.close();
  }

  private void run(Consumer<Step> oneStep) {
    rules = oneStep;
    network.advance(Party.FRAME);
    network.tick();
    rules = step -> {};
  }

  /** Runs a step that turns out never to have happened. */
  private void undo(Consumer<Step> wrongStep) {
    int checksum = match.checksum(match.step());
    heard.clear();
    boolean[] hasRun = {false};
    run(
        step -> {
          if (!step.isReplay()) {
            wrongStep.accept(step);
            hasRun[0] = true;
          }
        });
    assertThat(hasRun[0]).isTrue();
    assertThat(heard).isEmpty();
    run(step -> {});
    assertThat(match.checksum(match.step())).isEqualTo(checksum);
  }

  private Cog spawnCog() {
    run(step -> step.spawn(new Cog()));
    List<Cog> cogs = world.all(Cog.class);
    return cogs.get(cogs.size() - 1);
  }

  private World watchLate() {
    World late = network.addWorld("the spectator", GameSchema.get(), WorldOptions.defaults());
    Match spectator = Match.watch(late, network.link(late, world));
    for (int i = 0; i < 10; i++) {
      network.tick();
    }
    assertThat(spectator.checksum(match.step())).isEqualTo(match.checksum(match.step()));
    return late;
  }

  @Test
  void aDespawnedFamilyComesBackAsItWas() {
    List<Cog> cogs = List.of(spawnCog(), spawnCog(), spawnCog(), spawnCog());
    run(
        step -> {
          world.setParent(cogs.get(3), cogs.get(0));
          world.setParent(cogs.get(1), cogs.get(0));
          match.steer(cogs.get(0), 0);
          cogs.get(1).teeth = 7;
        });
    List<Integer> netIds = cogs.stream().map(world::netId).toList();

    undo(
        step -> {
          cogs.get(1).teeth = 8;
          step.despawn(cogs.get(0));
          assertThat(world.all(Cog.class)).containsExactly(cogs.get(2));
        });

    assertThat(world.all(Cog.class)).containsExactlyElementsIn(cogs).inOrder();
    assertThat(cogs.stream().map(world::netId).toList()).isEqualTo(netIds);
    assertThat(world.children(cogs.get(0))).containsExactly(cogs.get(1), cogs.get(3)).inOrder();
    assertThat(cogs.stream().map(match::playerOf).toList()).containsExactly(0, 0, -1, 0).inOrder();
    assertThat(cogs.get(1).teeth).isEqualTo(7);
  }

  @Test
  void aSpawnGivesItsNetIdBack() {
    int[] netId = {0};
    undo(step -> netId[0] = world.spawn(new Gearbox()));

    assertThat(world.all(Object.class)).containsExactly(mill);
    assertThat(world.netId(spawnCog())).isEqualTo(netId[0]);
  }

  @Test
  void parentsAndPlayersGoBack() {
    Cog upper = spawnCog();
    Cog lower = spawnCog();
    run(step -> world.setParent(lower, upper));

    undo(
        step -> {
          world.setParent(lower, null);
          world.setParent(upper, lower);
          match.steer(lower, 0);
        });
    undo(
        step -> {
          world.setParent(lower, null);
          step.despawn(upper);
          step.spawn(upper);
          world.setParent(lower, upper);
        });

    assertThat(world.parent(lower)).isSameInstanceAs(upper);
    assertThat(world.parent(upper)).isNull();
    assertThat(match.playerOf(lower)).isEqualTo(Match.NO_PLAYER);
  }

  @Test
  void componentsGoBackToTheirHolderAndStillFollowIt() {
    run(step -> mill.cogs.addAll(List.of(new Cog(), new Cog())));
    List<Cog> cogs = List.copyOf(mill.cogs);

    undo(
        step -> {
          Mill other = new Mill();
          other.cogs.add(mill.cogs.remove(0));
          mill.cogs.set(0, new Cog());
          step.spawn(other);
        });
    assertThat(world.children(mill)).containsExactlyElementsIn(cogs).inOrder();
    assertThat(mill.cogs).containsExactlyElementsIn(cogs).inOrder();

    run(step -> mill.cogs.remove(0));
    assertThat(world.all(Cog.class)).containsExactly(cogs.get(1));
    assertThat(heard).containsExactly("-Cog");
  }

  @Test
  void equalObjectsThatChangePlacesDoNotBecomeOne() {
    List<Object> objects = List.of(mill.front, mill.back, mill.place, mill.lastPlace);
    Runnable swap =
        () -> {
          List<Integer> list = mill.front;
          mill.front = mill.back;
          mill.back = list;
          Vector2 vector = mill.place;
          mill.place = mill.lastPlace;
          mill.lastPlace = vector;
        };

    undo(
        step -> {
          swap.run();
          mill.front.add(1);
          mill.place.x = 1;
        });

    List<Object> after = List.of(mill.front, mill.back, mill.place, mill.lastPlace);
    for (int i = 0; i < objects.size(); i++) {
      assertThat(after.get(i)).isSameInstanceAs(objects.get(i));
    }
    assertThat(mill.back).isEmpty();
    assertThat(mill.lastPlace.x).isEqualTo(0);
  }

  @Test
  void constantsArraysAndTheContentOfUnmodifiableMapsGoBack() {
    byte[] cells = mill.cells;

    undo(
        step -> {
          mill.grade = new Grade(1);
          mill.cells[0] = 1;
          mill.dials.get("main").turns++;
          mill.secret++;
          mill.first++;
        });

    assertThat(mill.grade).isSameInstanceAs(LOW);
    assertThat(mill.cells).isSameInstanceAs(cells);
    assertThat(List.of((int) cells[0], mill.dials.get("main").turns, mill.secret, mill.first))
        .containsExactly(0, 0, 0, 0);
  }

  @Test
  void aDespawnedTargetIsStateForAsLongAsItIsHeld() {
    Cog dead = spawnCog();
    run(
        step -> {
          mill.target = dead;
          dead.teeth = 3;
          dead.next = new Cog();
          dead.next.next = dead;
          step.despawn(dead);
        });

    undo(step -> dead.next.teeth = 9);
    undo(step -> mill.target = null);
    assertThat(dead.next.teeth).isEqualTo(0);
    World late = watchLate();
    Cog copy = late.all(Mill.class).get(0).target;
    assertThat(List.of(copy.teeth, late.netId(copy))).containsExactly(3, 0).inOrder();
    assertThat(copy.next.next).isSameInstanceAs(copy);
    late.close();

    run(step -> mill.target = null);
    int checksum = match.checksum(match.step());
    run(step -> dead.teeth++);
    assertThat(match.checksum(match.step())).isEqualTo(checksum);
  }

  @Test
  void aReplayedSpawnKeepsItsObjectItsPartsAndItsComponent() {
    List<Gearbox> made = new ArrayList<>();
    run(
        step -> {
          Gearbox box = new Gearbox();
          made.add(box);
          box.runs = made.size();
          box.ratios.add(made.size());
          box.cog.teeth = made.size();
          step.spawn(box);
          mill.favourites = List.of(box.cog);
        });

    Gearbox shown = made.get(0);
    assertThat(made).hasSize(2);
    assertThat(world.all(Object.class)).containsExactly(mill, shown, shown.cog).inOrder();
    assertThat(List.of(shown.runs, shown.ratios, shown.cog.teeth))
        .containsExactly(2, List.of(2), 2)
        .inOrder();
    assertThat(shown.ratios).isNotSameInstanceAs(made.get(1).ratios);
    assertThat(mill.favourites).containsExactly(shown.cog);
    assertThat(heard).containsExactly("+Gearbox", "+Cog");

    List<Integer> ratios = shown.ratios;
    undo(step -> shown.ratios.clear());
    assertThat(shown.ratios).isSameInstanceAs(ratios);
    assertThat(ratios).containsExactly(2);
    World late = watchLate();
    Gearbox copy = late.all(Gearbox.class).get(0);
    assertThat(late.children(copy)).containsExactly(copy.cog);
  }

  @Test
  void everyNanHasOneChecksum() {
    run(step -> mill.place.x = Float.NaN);
    int checksum = match.checksum(match.step());
    run(step -> mill.place.x = Float.intBitsToFloat(0xFFC0_0000));

    assertThat(match.checksum(match.step())).isEqualTo(checksum);
  }
}
