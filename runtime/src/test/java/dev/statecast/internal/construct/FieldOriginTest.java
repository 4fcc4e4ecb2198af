package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldOriginTest {
  private static final StringBuilder SHARED = new StringBuilder();
  private static final StringBuilder[] PALETTE = {SHARED};

  static final class Mob {
    final StringBuilder made = new StringBuilder();
    final int[] sized = new int[3];
    final long[] listed = {1L << 40, 2};
    final String[][] nested = new String[2][2];
    final Set<Thread.State> states = EnumSet.noneOf(Thread.State.class);
    final StringBuilder constant = SHARED;
    final StringBuilder chained = new StringBuilder().append(1);
    final StringBuilder checked = Objects.requireNonNull(SHARED);
    final StringBuilder picked;
    final StringBuilder either;
    final StringBuilder dense;
    final StringBuilder sparse;
    final StringBuilder given;

    Mob(int kind, StringBuilder given) {
      kind += 1000;
      dense =
          switch (kind) {
            case 1 -> new StringBuilder("a");
            case 2 -> SHARED;
            case 3 -> new StringBuilder("c");
            default -> new StringBuilder();
          };
      sparse =
          switch (kind) {
            case 1 -> new StringBuilder("a");
            case 90_000 -> new StringBuilder("b");
            default -> new StringBuilder();
          };
      picked = PALETTE[kind];
      either = kind > 0 ? SHARED : new StringBuilder();
      this.given = given;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "made, NEW",
    "sized, NEW",
    "listed, NEW",
    "nested, NEW",
    "states, NEW",
    "sparse, NEW",
    "constant, CONSTANT",
    "picked, CONSTANT",
    "either, CONSTANT",
    "dense, CONSTANT",
    "chained, UNKNOWN",
    "checked, UNKNOWN",
    "given, UNKNOWN"
  })
  void theConstructorsShowWhereAValueComesFrom(String field, FieldOrigin origin)
      throws NoSuchFieldException {
    assertThat(FieldOrigin.of(Mob.class.getDeclaredField(field))).isEqualTo(origin);
  }
}
