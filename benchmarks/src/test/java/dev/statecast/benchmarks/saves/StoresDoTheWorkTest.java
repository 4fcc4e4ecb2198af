package dev.statecast.benchmarks.saves;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Field;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StoresDoTheWorkTest {
  @ParameterizedTest
  @EnumSource
  void everyFieldComesBackInANewObject(StoreKind kind) throws Exception {
    List<Character> characters = new Workload(1_000, Mix.TYPICAL).characters();
    Store store = kind.create(characters);
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    store.save(out);
    List<?> loaded = store.load(new ByteArrayInputStream(out.toByteArray()));

    assertThat(loaded).hasSize(characters.size());
    for (int i = 0; i < loaded.size(); i++) {
      assertThat(loaded.get(i)).isNotSameInstanceAs(characters.get(i));
      for (Field field : Character.class.getFields()) {
        assertThat(field.get(loaded.get(i))).isEqualTo(field.get(characters.get(i)));
      }
    }
  }
}
