package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a step does with an actor that it has just spawned holds in a replay too. */
class ReplayedSpawnsTest {
  @Replicated
  static class Firefly {
    @ReplicatedProperty final Vector2 place = new Vector2();
    @ReplicatedProperty long born;
    @ReplicatedProperty int brood;
  }

  @Replicated
  static class Spyglass {
    @ReplicatedProperty Vector2 focus = new Vector2();
  }

  @Test
  void aVectorOfANewActorThatAnotherFollows() {
    new Contest(
            (step, knob) -> {
              step.world().all(Firefly.class).forEach(each -> each.place.x++);
              if (step.number() % 5 == 0) {
                Firefly firefly = new Firefly();
                step.spawn(firefly);
                step.world().all(Spyglass.class).get(0).focus = firefly.place;
              }
            })
        .first(step -> step.spawn(new Spyglass()))
        .assertInSync();
  }

  record Swat(Firefly target, long born) {}

  @Replicated
  static class Swatter {
    @ReplicatedProperty int hits;
    @ReplicatedProperty int wrongHits;

    @Predicted
    void swat(Swat input, Step step) {
      if (input.target() != null) {
        hits++;
        wrongHits += input.target().born == input.born() ? 0 : 1;
      }
    }
  }

  /** A firefly comes in every step whatever the inputs are, so none is a wrong guess. */
  @Test
  void anInputNamesTheActorThatThePlayerChose() {
    List<Swatter> swatters = new ArrayList<>();
    new Contest(
            (step, knob) -> {
              for (int i = 0; i < knob; i++) {
                step.spawn(new Spyglass());
              }
              Firefly firefly = new Firefly();
              firefly.born = step.number();
              step.spawn(firefly);
            })
        .inputs(
            (world, match) -> {
              world.onSpawn(Swatter.class, swatters::add);
              match.onJoin(
                  (step, player) -> {
                    Swatter swatter = new Swatter();
                    step.spawn(swatter);
                    match.steer(swatter, player);
                  });
              match.input(
                  Swat.class,
                  () -> {
                    List<Firefly> all = world.all(Firefly.class);
                    int age = (int) match.step() % 2 * 20;
                    Firefly newest = all.size() <= age ? null : all.get(all.size() - 1 - age);
                    return new Swat(newest, newest == null ? 0 : newest.born);
                  });
            })
        .assertInSync();
    assertThat(swatters.get(0).hits).isGreaterThan(100);
    assertThat(swatters.get(0).wrongHits).isEqualTo(0);
  }

  @Test
  void aPooledActorThatIsUsedAgainInOneStepIsShownAnew() {
    Map<Firefly, Integer> shownAs = new HashMap<>();
    List<String> stale = new ArrayList<>();
    new Contest(
            (step, knob) -> {
              Firefly firefly = step.world().all(Firefly.class).get(0);
              if (step.number() == 100) {
                step.despawn(firefly);
                firefly.brood++;
                step.spawn(firefly);
              } else if (step.number() == 200 && shownAs.get(firefly) != firefly.brood) {
                stale.add("shown as brood " + shownAs.get(firefly));
              }
            })
        .first(step -> step.spawn(new Firefly()))
        .view(world -> world.onSpawn(Firefly.class, each -> shownAs.put(each, each.brood)))
        .lockStep()
        .assertInSync();
    assertThat(stale).isEmpty();
  }

  @Replicated
  static class ByteShelf {
    @ReplicatedProperty final List<byte[]> rows = new ArrayList<>(List.of(new byte[2]));
    @ReplicatedProperty Map<Integer, byte[]> chunks = new LinkedHashMap<>();
    @ReplicatedProperty byte[] front = new byte[2];
    @ReplicatedProperty byte[] back = new byte[2];
  }

  @Test
  void byteArraysThatMove() {
    new Contest(
            (step, knob) -> {
              for (ByteShelf shelf : step.world().all(ByteShelf.class)) {
                byte[] spare = shelf.front;
                shelf.front = shelf.back;
                shelf.back = shelf.rows.remove(0);
                shelf.rows.add(spare);
                shelf.chunks.computeIfAbsent(knob, key -> new byte[2])[0]++;
                shelf.chunks.remove(3 - knob);
                shelf.front[knob % 2] += (byte) knob;
              }
              if (step.number() % 10 == 0) {
                step.spawn(new ByteShelf());
              }
            })
        .watchedLate()
        .assertInSync();
  }
}
