package dev.statecast.processor.code;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.check.Mistake;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SourceClassTest {
  private final SourceClass source =
      new SourceClass(ClassName.get("game", "Made"), List.of(), Code.of("Made."));
  private final Block body = source.body();

  private String print(String... neighbours) {
    return source.print(Set.of(neighbours)::contains);
  }

  @Test
  void aSimpleNameGoesToTheOwnPackageAndElseToItsFirstUse() {
    body.line("$T a;", ClassName.get("ui", "Mode")).line("$T b;", ClassName.get("game", "Mode"));
    body.line("$T c;", ClassName.get("ui", "Item", "Kind"));
    body.line("$T d;", ClassName.get("shop", "Item"));

    assertThat(print())
        .endsWith(
            """
            package game;

            import ui.Item;

            /** Made. */
            public final class Made {
              ui.Mode a;
              Mode b;
              Item.Kind c;
              shop.Item d;
            }
            """);
    assertThrows(Mistake.class, () -> print("shop"));
  }

  @Test
  void aClassOfJavaLangIsImportedOnlyWhereANeighbourHidesIt() {
    body.line("$T name;", String.class);

    assertThat(print()).doesNotContain("import");
    assertThat(print("String")).contains("import java.lang.String;");
  }

  @Test
  void aLongLineBreaksAtItsOutermostCommaAndNeverInAStringOrAComment() {
    String words = "a, ".repeat(40);
    body.line("f($S, g(1, 2));", words).line("h(); // $L", words);

    assertThat(print())
        .contains("  f(\"" + words + "\",\n      g(1, 2));\n  h(); // " + words + "\n");
  }

  @Test
  void aShortMethodTakesSeveralLinesOnlyIfItMust() {
    String name = "n".repeat(90);
    body.shortMethod(Code.of("int a()"), Code.of("return 1"));
    body.shortMethod(Code.of("int b()"), Code.of("return $L", name));

    assertThat(print())
        .contains("  int a() { return 1; }\n  int b() {\n    return " + name + ";\n  }\n");
  }

  @Test
  void gapsStandOnlyBetweenMembers() {
    body.gap().line("int a;").gap().gap().line("int b;").gap();

    assertThat(print()).endsWith("Made {\n  int a;\n\n  int b;\n}\n");
  }

  @Test
  void aFormatTakesExactlyItsArguments() {
    for (Code code : List.of(Code.of("$L + $L", 1), Code.of("$L", 1, 2))) {
      assertThrows(
          IllegalArgumentException.class,
          () -> code.print(new StringBuilder(), ClassName::simpleName, PrivateClasses.NONE));
    }
  }
}
