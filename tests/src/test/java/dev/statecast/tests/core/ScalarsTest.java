package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.lang.reflect.Field;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScalarsTest extends NetworkFixture {
  @Replicated
  static class CoreDial {
    @ReplicatedProperty(onChange = "singleChanged")
    float single = 1;

    @ReplicatedProperty(onChange = "wideChanged")
    double wide = 1;

    int singleChanges;
    int wideChanges;

    void singleChanged() {
      singleChanges++;
    }

    void wideChanged() {
      wideChanges++;
    }
  }

  static List<Field> fields() {
    return CoreScalars.fields();
  }

  @ParameterizedTest
  @MethodSource("fields")
  void eachEdgeValueArrivesOnceAndReachesALateJoiner(Field field) throws Exception {
    CoreScalars actor = spawn(new CoreScalars());
    network.settle();
    List<byte[]> sent = network.record(a);

    for (Object value : ScalarSamples.edgesOf(field.getType())) {
      sent.clear();
      field.set(actor, value);
      World late = join();

      assertThat(on(a, actor).values()).isEqualTo(actor.values());
      assertThat(on(late, actor).values()).isEqualTo(actor.values());
      assertWithMessage("frames for %s", value).that(sent).hasSize(1);
    }
  }

  @Test
  void valuesSetBackToZeroArrive() {
    CoreHero hero = spawn(new CoreHero());
    hero.x = 5;
    hero.health = 30;
    hero.name = "Ada";
    hero.target = spawn(new CoreActor());
    network.settle();
    assertThat(on(a, hero).health).isEqualTo(30);

    hero.x = 0;
    hero.health = 0;
    hero.name = "";
    hero.target = null;
    network.settle();

    for (World client : List.of(a, join())) {
      CoreHero copy = on(client, hero);
      assertThat(copy.x).isEqualTo(0f);
      assertThat(copy.health).isEqualTo(0);
      assertThat(copy.name).isEmpty();
      assertThat(copy.target).isNull();
    }
  }

  @Test
  void eachSpecialFloatCausesOneOnChange() {
    float[] singles = {0, -0f, Float.NaN, 1 / 0f, -1 / 0f, Float.MIN_VALUE};
    double[] wides = {0, -0d, Double.NaN, 1 / 0d, -1 / 0d, Double.MIN_VALUE};
    CoreDial dial = spawn(new CoreDial());
    network.settle();

    for (int step = 0; step < singles.length; step++) {
      dial.single = singles[step];
      dial.wide = wides[step];
      network.settle();
      if (step == 1) {
        join();
      }

      for (World client : network.clients()) {
        CoreDial copy = on(client, dial);
        int changes = client == a ? step + 1 : step;
        assertThat(copy.single).isEqualTo(singles[step]);
        assertThat(copy.wide).isEqualTo(wides[step]);
        assertThat(List.of(copy.singleChanges, copy.wideChanges)).containsExactly(changes, changes);
      }
    }
  }

  @Test
  void bytesChangedInPlaceArrive() {
    CoreSoldier soldier = spawn(new CoreSoldier());
    soldier.badge = new byte[] {1, 2};
    network.settle();

    soldier.badge[1] = 3;
    network.settle();

    assertThat(on(a, soldier).badge).isEqualTo(new byte[] {1, 3});
  }

  @Test
  void aValueThatChangesAndChangesBackBetweenTicksIsNotSent() {
    CoreHero hero = spawn(new CoreHero());
    hero.name = "Ada";
    network.settle();
    List<byte[]> sent = network.record(a);

    hero.health--;
    hero.health++;
    hero.name = String.valueOf(hero.name.toCharArray());
    network.settle();

    assertThat(sent).isEmpty();
  }
}
