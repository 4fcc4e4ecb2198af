package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecisionTest extends ServerAndClient {
  record Waypoint(float x, double y, int rank, Waypoint next) {}

  @Replicated
  static class Glider {
    @ReplicatedProperty(precision = 0.01)
    float x;

    @ReplicatedProperty(precision = 0.01)
    final Vector2 velocity = new Vector2();

    @ReplicatedProperty(precision = 0.01f)
    double height;

    @ReplicatedProperty(precision = 0.5)
    Float fuel;

    @ReplicatedProperty(precision = 0.5)
    Waypoint coarse;

    @ReplicatedProperty Waypoint exact;

    @ReplicatedProperty(precision = 0.5)
    float[] trail = {};

    @ReplicatedProperty(precision = 0.5)
    Map<Float, List<Double>> readings = new HashMap<>();

    @ReplicatedProperty(precision = 0.01)
    final Map<Integer, Float> gauges = new HashMap<>();

    @ReplicatedProperty(precision = 0.01)
    final Map<Integer, Vector2> gusts = new HashMap<>();

    @ReplicatedProperty(precision = 10, condition = Condition.INITIAL_ONLY)
    float start;

    private float tilt;

    @ReplicatedProperty(precision = 0.25)
    float getTilt() {
      return tilt;
    }

    void setTilt(float value) {
      tilt = value;
    }
  }

  private final Glider glider = new Glider();

  @Test
  void everyFloatInsideIsRoundedButKeys() {
    fill();
    Glider copy = replicate(glider);

    assertThat(List.of(copy.x, copy.fuel, copy.start, copy.tilt))
        .isEqualTo(List.of(1.23f, 2.5f, 120f, 0.25f));
    assertThat(copy.height).isEqualTo(0.35);
    assertThat(copy.velocity).isEqualTo(new Vector2(-3.14f, 0.01f));
    assertThat(copy.coarse).isEqualTo(new Waypoint(1, 2.5, 7, new Waypoint(-1.5f, 0, 8, null)));
    assertThat(copy.exact).isEqualTo(glider.exact);
    assertThat(copy.trail).isEqualTo(new float[] {0, 1});
    assertThat(copy.readings).containsExactly(0.1f, List.of(4.5), 0.2f, List.of());
    assertThat(glider.x).isEqualTo(1.234f);
    network.assertConverged();
  }

  @Test
  void aChangeTooSmallToShowIsNotSent() {
    fill();
    replicate(glider);

    glider.x -= 0.003f;
    glider.height += 0.001;
    glider.velocity.x += 0.001f;
    glider.fuel += 0.01f;
    glider.tilt -= 0.01f;
    glider.trail[0] = -0.1f;
    glider.coarse = new Waypoint(0.9f, 2.6, 7, glider.coarse.next);
    glider.readings.get(0.1f).set(0, 4.6);

    assertThat(bytesOfNextTick()).isEqualTo(0);
  }

  @Test
  void aMapsValuesTakeTheBytesOfTheirSteps() {
    Glider copy = replicate(glider);

    for (int key = 0; key < 50; key++) {
      glider.gauges.put(key, key * 0.0101f);
    }
    // An entry has a byte of flags, and one each for its key and its number.
    assertThat(bytesOfNextTick()).isAtMost(40 + 50 * 3);
    for (int key = 0; key < 50; key++) {
      glider.gusts.put(key, new Vector2(key * 0.0101f, -0.333f));
    }
    // A struct adds its length and its mask.
    assertThat(bytesOfNextTick()).isAtMost(40 + 50 * 6);

    assertThat(copy.gauges).containsEntry(25, 0.25f);
    assertThat(copy.gusts).containsEntry(25, new Vector2(0.25f, -0.33f));
    network.assertConverged();
  }

  @Test
  void smallChangesAddUpWithNoDrift() {
    Glider copy = replicate(glider);
    List<Glider> updates = new ArrayList<>();
    client.onUpdate(Glider.class, updates::add);

    for (int tick = 0; tick < 1000; tick++) {
      glider.height += 0.0007;
      network.tick();
      assertThat(copy.height).isWithin(0.005_000_1).of(glider.height);
    }

    assertThat(copy.height).isEqualTo(0.7);
    assertThat(updates).hasSize(70);
  }

  @ParameterizedTest
  @CsvSource({
    "-0.004, 0.0",
    "-0.0, 0.0",
    "NaN, NaN",
    "Infinity, Infinity",
    "-Infinity, -Infinity",
    "4.9e-324, 0.0",
    "-3e7, -3e7",
    "1.2345678901234567e14, 1.2345678901234567e14",
    "3.4e38, 3.4e38",
    "-1.7e308, -1.7e308"
  })
  void valuesAtTheEdges(double value, double expected) {
    List<Glider> crowd = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      crowd.add(new Glider());
      crowd.get(i).x = i;
      crowd.get(i).height = i;
      server.spawn(crowd.get(i));
    }
    crowd.get(5).x = (float) value;
    crowd.get(5).height = value;
    network.tick();

    assertThat(replica(client, crowd.get(5)).x).isEqualTo((float) expected);
    assertThat(replica(client, crowd.get(5)).height).isEqualTo(expected);
    assertThat(replica(client, crowd.get(6)).x).isEqualTo(6f);
    assertThat(bytesOfNextTick()).isEqualTo(0);
  }

  @Test
  void aReplicaIsHalfAStepOffAtMostAtAnyMagnitude() {
    Glider copy = replicate(glider);
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      glider.height = Math.scalb(random.nextGaussian(), random.nextInt(-12, 70));
      glider.x = (float) glider.height;
      network.tick();

      assertThat(copy.x).isWithin(0.005f + Math.ulp(glider.x)).of(glider.x);
      assertThat(copy.height).isWithin(0.005 + 2 * Math.ulp(glider.height)).of(glider.height);
      if (Math.ulp(glider.x) > 0.02) {
        assertThat(copy.x).isEqualTo(glider.x);
      }
    }
  }

  @Test
  void aSaveHoldsExactValues() throws IOException {
    fill();
    replicate(glider);
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    server.save(glider, saved);

    try (World later = new World(GameSchema.get())) {
      later.load(new ByteArrayInputStream(saved.toByteArray()));
      Glider loaded = later.all(Glider.class).get(0);

      assertThat(exactValues(loaded)).isEqualTo(exactValues(glider));
    }
  }

  @Test
  void roundedValuesThatStayTheSameMakeNoGarbage() {
    for (int i = 0; i < 1000; i++) {
      Glider each = new Glider();
      each.fuel = 1000.1f;
      each.velocity.set(0.123f, i);
      server.spawn(each);
    }
    network.settle();

    assertThat(Allocations.of(server::tick)).isLessThan(1000);
  }

  private static List<Object> exactValues(Glider of) {
    return List.of(of.x, of.height, of.velocity, of.fuel, of.coarse, of.trail[0], of.readings);
  }

  private void fill() {
    glider.x = 1.234f;
    glider.height = 0.3512;
    glider.velocity.set(-3.14159f, 0.006f);
    glider.fuel = 2.4f;
    glider.coarse = new Waypoint(1.1f, 2.4, 7, new Waypoint(-1.4f, 0.1, 8, null));
    glider.exact = glider.coarse;
    glider.trail = new float[] {0.1f, 0.9f};
    glider.readings.put(0.1f, new ArrayList<>(List.of(4.4)));
    glider.readings.put(0.2f, List.of());
    glider.start = 123;
    glider.tilt = 0.3f;
  }
}
