package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.lang.reflect.Field;
import java.time.DayOfWeek;
import org.junit.jupiter.api.Test;

class ConstantInitializersTest {
  static class Constants {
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

    Constants() {}

    Constants(int large) {
      this.large = large;
    }
  }

  @Test
  void eachKindOfConstantIsRead() throws IllegalAccessException {
    for (Field field : Constants.class.getDeclaredFields()) {
      if (!field.isSynthetic()) {
        assertWithMessage(field.getName())
            .that(ConstantInitializers.valueOf(field))
            .isEqualTo(field.get(new Constants()));
      }
    }
    assertThat(ConstantInitializers.valueOf(Lineage.findField(Constants.class, "two").get()))
        .isInstanceOf(Float.class);
  }

  static class Others {
    int given;
    int called = Math.max(1, 2);
    int sum = called + 1;
    int chosen = called > 0 ? 1 : 2;
    String converted = String.valueOf(5);
    Integer parsed = Integer.valueOf("5");
    int perConstructor;

    Others() {
      perConstructor = 1;
    }

    Others(int given) {
      this.given = given;
      perConstructor = 2;
    }
  }

  @Test
  void nothingElseIsTakenForOne() {
    for (Field field : Others.class.getDeclaredFields()) {
      assertWithMessage(field.getName()).that(ConstantInitializers.valueOf(field)).isNull();
    }
  }
}
