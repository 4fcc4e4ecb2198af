package dev.statecast;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
  static List<Method> setters() {
    return Stream.of(Limits.class.getMethods())
        .filter(method -> method.getName().startsWith("with"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("setters")
  void aCopyDiffersInOneLimitAlone(Method setter) throws ReflectiveOperationException {
    Limits before = Limits.defaults();
    Map<String, Object> expected = new HashMap<>();
    for (Method each : setters()) {
      before = (Limits) each.invoke(before, value(each, 2));
      expected.put(name(each), value(each, 2));
    }

    Limits after = (Limits) setter.invoke(before, value(setter, 1));

    assertThat(values(before)).isEqualTo(expected);
    expected.put(name(setter), value(setter, 1));
    assertThat(values(after)).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("setters")
  void zeroIsRefusedWithTheLimitsName(Method setter) {
    Throwable refusal =
        assertThrows(
                InvocationTargetException.class,
                () -> setter.invoke(Limits.defaults(), value(setter, 0)))
            .getCause();

    assertThat(refusal).isInstanceOf(IllegalArgumentException.class);
    assertThat(refusal).hasMessageThat().startsWith(name(setter) + " must be");
  }

  private static String name(Method setter) {
    return Character.toLowerCase(setter.getName().charAt(4)) + setter.getName().substring(5);
  }

  private static Object value(Method setter, int number) {
    return Map.of(
            int.class,
            number,
            long.class,
            (long) number,
            Duration.class,
            Duration.ofSeconds(number))
        .get(setter.getParameterTypes()[0]);
  }

  private static Map<String, Object> values(Limits limits) throws ReflectiveOperationException {
    Map<String, Object> values = new HashMap<>();
    for (Method setter : setters()) {
      values.put(name(setter), Limits.class.getMethod(name(setter)).invoke(limits));
    }
    return values;
  }
}
