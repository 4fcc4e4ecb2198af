package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.lang.reflect.Field;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InitializersTest {
  static class Known {
    boolean flag = true;
    byte tiny = -1;
    short small = 3000;
    char letter = 'x';
    int large = 1 << 20;
    long one = 1;
    long huge = 1L << 40;
    float two = 2;
    float part = 0.3f;
    double exact = 0.1;
    String text = "text";
    Integer boxed = 100;
    Boolean boxedFlag = false;
    DayOfWeek day = DayOfWeek.FRIDAY;
    int called = Math.max(1, 2);
    Optional<String> none = Optional.empty();
    List<Character> made = new ArrayList<>(List.of('a', 'b'));

    Known() {}

    Known(int large) {
      this.large = large;
    }

    Known(int large, int factor) {
      this(large);
      this.large *= factor;
    }
  }

  @Test
  void eachGivesWhatANewObjectHas() throws ReflectiveOperationException {
    for (Field field : Known.class.getDeclaredFields()) {
      if (!field.isSynthetic()) {
        assertWithMessage(field.getName())
            .that(Initializers.of(field).evaluate())
            .isEqualTo(field.get(new Known()));
      }
    }
    assertThat(Initializers.of(Known.class.getDeclaredField("two")).evaluate())
        .isInstanceOf(Float.class);
  }

  static class Others {
    int given;
    int sum = given + 1;
    int chosen = given > 0 ? 1 : 2;
    String converted = String.valueOf(this);
    int inOneConstructor;
    int capped;

    Others(int given) {
      inOneConstructor = 1;
      if (given > 9) {
        capped = 9;
      }
      this.given = given;
    }

    Others(long given) {
      capped = given > 9 ? 9 : 0;
    }
  }

  @Test
  void nothingElseIsTakenForOne() {
    for (Field field : Others.class.getDeclaredFields()) {
      assertWithMessage(field.getName()).that(Initializers.of(field)).isNull();
    }
  }
}
