package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Final fields, shared parts and effects of the actors that a replay spawns again. */
class ReplayedPartsTest {
  @Replicated
  static class Kite {
    @ReplicatedProperty final Vector2 place = new Vector2();

    Kite(float x) {
      place.x = x;
    }

    Kite() {}
  }

  @Replicated
  static class KiteSeeker {
    @ReplicatedProperty final Vector2 goal;

    KiteSeeker(Vector2 goal) {
      this.goal = goal;
    }
  }

  private static void kites(Step step) {
    for (int i = 0; i < 4; i++) {
      step.spawn(new Kite(100 * i));
    }
  }

  @Test
  void aFinalVectorThatIsAStandingActorsOwn() {
    new Contest(
            (step, knob) -> {
              if (step.number() % 5 == 0) {
                step.spawn(new KiteSeeker(step.world().all(Kite.class).get(knob).place));
              }
            })
        .first(ReplayedPartsTest::kites)
        .assertInSync();
  }

  @Replicated
  static class KiteChaser {
    @ReplicatedProperty final Kite target;

    KiteChaser(Kite target) {
      this.target = target;
    }
  }

  @Test
  void aFinalReferenceThatDiffersInTheReplay() {
    new Contest(
            (step, knob) -> {
              step.world().all(KiteChaser.class).forEach(each -> each.target.place.y++);
              if (step.number() % 5 == 0) {
                step.spawn(new KiteChaser(step.world().all(Kite.class).get(knob)));
              }
            })
        .first(ReplayedPartsTest::kites)
        .watchedLate()
        .assertInSync();
  }

  record Charge(int power) {}

  @Replicated
  static class ChargedBolt {
    @ReplicatedProperty final Charge charge;
    @ReplicatedProperty final List<Integer> path;
    @ReplicatedProperty final int[] marks;
    @ReplicatedProperty int flown;

    ChargedBolt(Charge charge, List<Integer> path, int[] marks) {
      this.charge = charge;
      this.path = path;
      this.marks = marks;
    }
  }

  @Test
  void finalValuesThatCannotBeFilled() {
    new Contest(
            (step, knob) -> {
              step.world()
                  .all(ChargedBolt.class)
                  .forEach(
                      each ->
                          each.flown += each.charge.power() + each.path.get(0) + each.marks.length);
              if (step.number() % 5 == 0) {
                step.spawn(new ChargedBolt(new Charge(knob), List.of(knob), new int[knob]));
              }
            })
        .watchedLate()
        .assertInSync();
  }

  private static final Vector2[] HEADINGS = new Vector2[4];

  /** The game never writes these constants. */
  @Test
  void aFinalVectorThatIsAConstant() {
    Arrays.setAll(HEADINGS, i -> new Vector2(i, 0));
    try {
      new Contest(
              (step, knob) -> {
                if (step.number() % 5 == 0) {
                  step.world().all(KiteSeeker.class).forEach(step::despawn);
                }
                if (step.number() % 50 == 1) {
                  step.spawn(new KiteSeeker(HEADINGS[knob]));
                }
              })
          .assertInSync();
    } finally {
      for (int i = 0; i < HEADINGS.length; i++) {
        assertThat(HEADINGS[i]).isEqualTo(new Vector2(i, 0));
      }
    }
  }

  @Test
  void anEffectThatHasAListOfNewActors() {
    List<Long> strangers = new ArrayList<>();
    new Contest(
            (step, knob) -> {
              var world = step.world();
              long number = step.number();
              if (number % 5 == 0) {
                List<Kite> volley = List.of(new Kite(1), new Kite(2));
                volley.forEach(step::spawn);
                step.whenConfirmed(
                    () -> {
                      if (!world.all(Kite.class).containsAll(volley)) {
                        strangers.add(number);
                      }
                    });
              }
            })
        .assertInSync();
    assertThat(strangers).isEmpty();
  }

  @Replicated
  static class Gimbal {
    @ReplicatedProperty final Vector3f place = new Vector3f();
    @ReplicatedProperty Quaternionf turn = new Quaternionf();
    @ReplicatedProperty final Vector3f tip = new Vector3f(1, 2, 3);
  }

  @Test
  void jomlTypes() {
    new Contest(
            (step, knob) -> {
              for (Gimbal each : step.world().all(Gimbal.class)) {
                each.place.add(knob, 0.1f, 0);
                each.turn.rotateY(0.01f * knob);
                each.turn.transform(each.place, each.tip);
              }
              if (step.number() % 30 == 0) {
                step.spawn(new Gimbal());
              }
            })
        .watchedLate()
        .assertInSync();
  }

  @Replicated
  static class Pennant {
    @ReplicatedProperty final int colour;
    @ReplicatedProperty int flaps;

    Pennant(int colour) {
      this.colour = colour;
    }
  }

  @Replicated
  static class Flagpole {
    @ReplicatedProperty final Pennant pennant;

    Flagpole(Pennant pennant) {
      this.pennant = pennant;
    }
  }

  @Test
  void aFinalReferenceToANewActorThatCannotBeReused() {
    new Contest(
            (step, knob) -> {
              step.world().all(Flagpole.class).forEach(each -> each.pennant.flaps++);
              if (step.number() % 5 == 0) {
                Pennant pennant = new Pennant(knob);
                step.spawn(pennant);
                step.spawn(new Flagpole(pennant));
              }
            })
        .assertInSync();
  }

  @Replicated
  static class Larder {
    private List<Integer> stock = new ArrayList<>(List.of(0));

    @ReplicatedProperty
    List<Integer> getStock() {
      return stock;
    }

    void setStock(List<Integer> stock) {
      this.stock = stock;
    }
  }

  record Shelf(List<Integer> jars) {}

  @Replicated
  static class Pantry {
    private Shelf shelf = new Shelf(new ArrayList<>());

    @ReplicatedProperty
    Shelf getShelf() {
      return shelf;
    }

    void setShelf(Shelf shelf) {
      this.shelf = shelf;
    }
  }

  @Test
  void aListInARecordBehindAPlainSetter() {
    new Contest((step, knob) -> step.world().all(Pantry.class).get(0).getShelf().jars().add(knob))
        .first(step -> step.spawn(new Pantry()))
        .assertInSync();
  }

  private static Contest sharedStock() {
    return new Contest(
            (step, knob) -> {
              List<Integer> stock = step.world().all(Larder.class).get(0).getStock();
              stock.set(0, stock.get(0) + knob);
            })
        .first(
            step -> {
              Larder one = new Larder();
              Larder other = new Larder();
              other.setStock(one.getStock());
              step.spawn(one);
              step.spawn(other);
            });
  }

  @Test
  void aListThatTwoActorsShareThroughPlainSetters() {
    sharedStock().assertInSync();
  }

  @Test
  void aSnapshotOfAListSharedThroughPlainSetters() {
    sharedStock().lockStep().watchedLate().assertInSync();
  }

  @Replicated
  static class Tally {
    @ReplicatedProperty(onChange = "changed")
    int count;

    int shown;
    int wrong;

    void changed(int previous) {
      wrong += previous == shown ? 0 : 1;
      shown = count;
    }
  }

  @Test
  void onChangeFollowsWhatWasShown() {
    List<Tally> all = new ArrayList<>();
    new Contest(
            (step, knob) -> {
              step.world().all(Tally.class).forEach(each -> each.count += knob);
              if (step.number() % 5 == 0) {
                Tally tally = new Tally();
                tally.count = knob;
                step.spawn(tally);
              }
            })
        .view(
            world ->
                world.onSpawn(
                    Tally.class,
                    each -> {
                      all.add(each);
                      each.shown = each.count;
                    }))
        .watchedLate()
        .assertInSync();
    assertThat(all.stream().filter(each -> each.wrong > 0 || each.shown != each.count).count())
        .isEqualTo(0);
  }

  @Test
  void aFactorysPoolGetsNoActorThatIsInUse() {
    new Contest(
            (step, knob) -> {
              List<Kite> kites = step.world().all(Kite.class);
              kites.forEach(each -> each.place.y += knob);
              if (knob == 1) {
                step.spawn(new Kite(step.number()));
              } else if (knob == 2 && kites.size() > 3) {
                step.despawn(kites.get(0));
              }
            })
        .view(world -> world.factory(Kite.class, Kite::new, each -> each.place.set(-1, -1)))
        .level(world -> List.of(1, 2, 3, 4, 5, 6).forEach(x -> world.spawn(new Kite(x))))
        .watchedLate()
        .assertInSync();
  }

  @Test
  void aSnapshotKeepsAVectorSharedWithTwoFinalFields() {
    new Contest((step, knob) -> step.world().all(Kite.class).get(0).place.x += knob + 1)
        .first(
            step -> {
              Kite kite = new Kite();
              step.spawn(kite);
              step.spawn(new KiteSeeker(kite.place));
            })
        .watchedLate()
        .assertInSync();
  }

  private static final List<Vector2> WINDS =
      List.of(new Vector2(0, 0), new Vector2(1, 0), new Vector2(2, 0), new Vector2(3, 0));

  @Replicated
  static class Vane {
    @ReplicatedProperty Vector2 wind = WINDS.get(0);
    @ReplicatedProperty final Vector2 calm = WINDS.get(0);
    @ReplicatedProperty float drift;
  }

  @Test
  void constantsThatSeveralActorsHold() {
    new Contest(
            (step, knob) -> {
              for (Vane vane : step.world().all(Vane.class)) {
                vane.wind = WINDS.get(knob);
                vane.drift += vane.wind.x;
              }
              if (step.number() % 20 == 0) {
                step.spawn(new Vane());
              }
            })
        .watchedLate()
        .assertInSync();
    assertThat(WINDS.stream().map(each -> each.x).toList()).containsExactly(0f, 1f, 2f, 3f);
  }

  @Replicated
  static class Bandstand {
    @ReplicatedProperty Vector2 spot = new Vector2();
    @ReplicatedProperty List<Vector2> route = new ArrayList<>();
  }

  @Test
  void aVectorThatIsInAListAndInAField() {
    new Contest(
            (step, knob) -> {
              for (Bandstand each : step.world().all(Bandstand.class)) {
                each.spot.x += knob;
                if (knob == 1) {
                  each.spot = new Vector2(each.spot);
                  each.route.add(each.spot);
                } else if (knob == 2 && each.route.size() > 2) {
                  each.route.remove(0);
                  each.spot = each.route.get(0);
                }
              }
              if (step.number() % 40 == 0) {
                step.spawn(new Bandstand());
              }
            })
        .watchedLate()
        .assertInSync();
  }

  /** The equal vector is another object, so nothing shares it from then on. */
  @Test
  void aSharedVectorThatIsReplacedByAnEqualCopy() {
    new Contest(
            (step, knob) -> {
              Kite kite = step.world().all(Kite.class).get(0);
              Bandstand follower = step.world().all(Bandstand.class).get(0);
              kite.place.x++;
              if (knob == 1) {
                follower.spot = kite.place;
              } else if (knob == 2) {
                follower.spot = new Vector2(follower.spot);
              }
            })
        .first(
            step -> {
              step.spawn(new Kite());
              step.spawn(new Bandstand());
            })
        .watchedLate()
        .assertInSync();
  }
}
