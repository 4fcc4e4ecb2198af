package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordAccessorsTest {
  record Mixed(int a, long b, float c, double d, String e) {
    static final Mixed ZERO = new Mixed(0, 0, 0, 0, "");
  }

  record Bridged(String get) implements Supplier<String> {}

  record Spelled(int a) {
    @Override
    public int a() {
      return a;
    }
  }

  record Outside(int a, int b) {
    static int bonus;

    @Override
    public int b() {
      return b + bonus;
    }

    int b(int unused) {
      return b;
    }
  }

  record BridgedOutside(String get) implements Supplier<String> {
    @Override
    public String get() {
      return Thread.currentThread().getName();
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Mixed.class, Bridged.class, Spelled.class})
  void accessorsThatReturnTheirFieldsArePlain(Class<?> record) {
    assertThat(RecordAccessors.arePlain(record)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(classes = {Outside.class, BridgedOutside.class})
  void oneThatDoesMoreIsNot(Class<?> record) {
    assertThat(RecordAccessors.arePlain(record)).isFalse();
  }

  @Test
  void norAreThoseOfARecordWithNoClassFile() throws IOException {
    String file = "/" + ClassFile.nameOf(Spelled.class) + ".class";
    try (InputStream in = Spelled.class.getResourceAsStream(file)) {
      byte[] bytes = in.readAllBytes();
      var withoutResources =
          new ClassLoader(null) {
            final Class<?> record = defineClass(null, bytes, 0, bytes.length);
          };
      assertThat(RecordAccessors.arePlain(withoutResources.record)).isFalse();
    }
  }
}
