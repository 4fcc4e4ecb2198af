package dev.statecast.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A fuzzer that started from inputs which are refused at the door would find nothing. */
class TargetsTest {
  @ParameterizedTest
  @EnumSource
  void takesItsSeedsAndRefusesNonsense(Target target) throws IOException {
    assertThat(target.seeds()).isNotEmpty();
    for (byte[] seed : target.seeds()) {
      assertThat(target.takes(seed)).isTrue();
    }
    assertThat(target.takes(new byte[] {0, 2, -1, -1})).isFalse();
  }
}
