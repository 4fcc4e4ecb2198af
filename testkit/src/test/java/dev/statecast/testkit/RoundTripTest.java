package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  private final RoundTrip roundTrip = new RoundTrip(GameSchema.get());

  @Test
  void soundClassesPassAndAreGivenManyValues() {
    Set<Integer> written = new HashSet<>();
    roundTrip.factory(
        Gauge.class,
        () ->
            new Gauge(
                value -> {
                  written.add(value);
                  return value;
                }));
    for (long seed = 0; seed < 10; seed++) {
      roundTrip.check(seed);
    }
    assertThat(written).containsAtLeast(Integer.MIN_VALUE, -1, Integer.MAX_VALUE);
  }

  @Test
  void aSetterThatChangesItsValueFailsTheSameWayForOneSeed() {
    roundTrip.factory(Gauge.class, () -> new Gauge(value -> value + 1));
    assertThat(failure()).containsMatch("(?s)Gauge failed .* seed 7.*Gauge.reading is -?\\d+ on");
    assertThat(failure()).isEqualTo(failure());
  }

  @Test
  void aSetterThatDropsItsValueFailsUnlessSkipped() {
    roundTrip.factory(Gauge.class, () -> new Gauge(value -> 0));
    assertThat(failure()).contains("Gauge.reading took none");
    roundTrip.skip("Gauge.reading").check(7);
  }

  @Test
  void aClassThatCannotBeMadeIsNotPassedOver() {
    assertThat(assertThrows(IllegalStateException.class, () -> roundTrip.check(7)))
        .hasMessageThat()
        .contains("Gauge");
    assertThrows(IllegalArgumentException.class, () -> roundTrip.skip("Gage"));
    roundTrip.skip("Gauge").check(7);
  }

  private String failure() {
    return assertThrows(AssertionError.class, () -> roundTrip.check(7)).getMessage();
  }
}
