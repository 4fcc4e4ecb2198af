package dev.statecast.generated;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class GeneratedCodeTest {
  @Test
  void onlyThisVersionLoads() {
    assertThat(GeneratedCode.load(String.class, GeneratedCode.VERSION, () -> "schema"))
        .isEqualTo("schema");
    assertThat(
            assertThrows(
                LinkageError.class,
                () -> GeneratedCode.load(String.class, GeneratedCode.VERSION + 1, () -> "schema")))
        .hasMessageThat()
        .containsMatch("^java.lang.String .* Rebuild");
  }

  @Test
  void aMissingPartOfStatecastMeansARebuild() {
    for (LinkageError cause :
        List.of(new NoSuchFieldError("SHAPE"), new NoClassDefFoundError("dev/statecast/Gone"))) {
      assertThat(failureAfter(cause)).hasMessageThat().contains("Rebuild");
      assertThat(failureAfter(cause)).hasCauseThat().isSameInstanceAs(cause);
    }
  }

  @Test
  void aMissingLibraryOfTheGameDoesNot() {
    LinkageError missing = new NoClassDefFoundError("org/joml/Vector2f");

    assertThat(failureAfter(missing)).isSameInstanceAs(missing);
  }

  private static LinkageError failureAfter(LinkageError thrown) {
    Supplier<String> constructor =
        () -> {
          throw thrown;
        };
    return assertThrows(
        LinkageError.class,
        () -> GeneratedCode.load(String.class, GeneratedCode.VERSION, constructor));
  }
}
