package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
  private static final StringBuilder SHARED = new StringBuilder();
  private static final StringBuilder[] PALETTE = {SHARED};

  static StringBuilder forTeam(int team) {
    if (team == 1) {
      return SHARED;
    }
    return new StringBuilder();
  }

  static StringBuilder fresh() {
    return new StringBuilder(SHARED);
  }

  static final class Sprite {
    final StringBuilder at = new StringBuilder();
    final StringBuilder tint = SHARED;

    StringBuilder at() {
      return at;
    }
  }

  static class Mob {
    final Sprite sprite = new Sprite();
    final StringBuilder ofPart = sprite.at;
    final StringBuilder byGetter = sprite.at();
    final StringBuilder partsConstant = sprite.tint;
    @ReplicatedProperty final StringBuilder property;
    final StringBuilder ofProperty;
    final StringBuilder twin;
    final StringBuilder overridden = pick();
    final StringBuilder called = forTeam(0);
    final StringBuilder built = fresh();
    final StringBuilder looked = List.of(PALETTE).get(0);
    final List<StringBuilder> view = Arrays.asList(PALETTE);
    final List<String> wrapped = Collections.synchronizedList(new ArrayList<>());
    final StringBuilder viaLocal;
    final StringBuilder ofArgument;
    final StringBuilder fromArgument;
    final StringBuilder alias;
    final StringBuilder first;
    final StringBuilder second;
    final StringBuilder again;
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

    StringBuilder pick() {
      return new StringBuilder();
    }

    StringBuilder made() {
      return made;
    }

    Mob(int kind, StringBuilder given, Mob other) {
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
      again = given;
      alias = made;
      twin = property = new StringBuilder();
      ofProperty = property;
      ofArgument = other.made;
      fromArgument = other.made();
      second = first = new StringBuilder();
      StringBuilder local = SHARED;
      viaLocal = local;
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
    "constant, SHARED",
    "picked, SHARED",
    "either, SHARED",
    "dense, SHARED",
    "chained, UNKNOWN",
    "checked, SHARED",
    "called, SHARED",
    "built, NEW",
    "looked, SHARED",
    "view, SHARED",
    "wrapped, NEW",
    "viaLocal, SHARED",
    "ofArgument, SHARED",
    "fromArgument, SHARED",
    "alias, OWN",
    "second, OWN",
    "again, PARAMETER",
    "given, PARAMETER",
    "ofPart, OWN",
    "byGetter, OWN",
    "partsConstant, SHARED",
    "ofProperty, SHARED",
    "twin, SHARED",
    "overridden, NEW"
  })
  void theConstructorsShowWhereAValueComesFrom(String field, Origin origin) {
    assertThat(new Origins(Mob.class, false).ofProperty(Mob.class, field)).isEqualTo(origin);
  }

  static final class Boss extends Mob {
    Boss() {
      super(0, forTeam(0), null);
    }

    @Override
    StringBuilder pick() {
      return SHARED;
    }
  }

  @Test
  void aSubclassMayPassOrPickAConstant() {
    assertThat(new Origins(Boss.class, false).ofProperty(Mob.class, "overridden"))
        .isEqualTo(Origin.SHARED);
    assertThat(new Origins(Boss.class, false).ofProperty(Mob.class, "given"))
        .isEqualTo(Origin.SHARED);
    assertThat(new Origins(Boss.class, false).ofProperty(Mob.class, "made")).isEqualTo(Origin.NEW);
  }
}
