package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsPageTest {
  @Test
  void everyLimitHasOneRow() throws IOException {
    List<String> rows =
        Pattern.compile("(?m)^\\| `(\\w+)` \\|")
            .matcher(Files.readString(Repository.ROOT.resolve("docs/reference/limits.md")))
            .results()
            .map(row -> row.group(1))
            .toList();
    List<String> limits =
        Stream.of(Limits.class.getDeclaredMethods())
            .filter(
                method ->
                    method.getModifiers() == Modifier.PUBLIC && method.getParameterCount() == 0)
            .map(Method::getName)
            .toList();
    assertThat(limits).contains("horizon");
    assertThat(rows).containsExactlyElementsIn(limits);
  }
}
