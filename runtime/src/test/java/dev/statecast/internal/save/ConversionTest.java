package dev.statecast.internal.save;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import dev.statecast.internal.json.JsonParser;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One saved value, given as JSON, carried into another type. */
class ConversionTest {
  private final Context context = new Context(Handles.NONE, Limits.defaults());
  private final SkipReport skipped = new SkipReport();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int             | 7                   | double          | 7.0
          double          | 7.0                 | byte?           | 7
          float           | 0.5                 | double          | 0.5
          list<int>       | [1, 2]              | list<long?>     | [1, 2]
          map<int,string> | [[1, "a"]]          | map<long,string> | [[1, "a"]]
          enum:Old        | "RED"               | enum:New        | "CRIMSON"
          struct:Before   | {"a": 1, "b": true} | struct:After    | {"b": true, "c": 1}
          """)
  void whatFitsIsKept(String from, String json, String to, String expected) {
    assertThat(convert(from, json, to)).isEqualTo(expected);
    assertThat(skipped.lines()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int      | 300              | byte     | a number in Box.value that byte cannot hold
          long     | 9007199254740993 | double   | a number in Box.value that double cannot hold
          double   | 0.1              | float    | a number in Box.value that float cannot hold
          float    | 0.5              | int      | a number in Box.value that int cannot hold
          int?     | null             | int      | null in Box.value: it is now int
          string   | "7"              | int      | Box.value: it was string and is now int
          enum:Old | "BLUE"           | enum:New | constant BLUE in Box.value: its enum lacks it
          """)
  void whatWouldChangeIsReported(String from, String json, String to, String report) {
    assertThat(convert(from, json, to)).isNull();
    assertThat(skipped.lines()).containsExactly(report);
  }

  @Test
  void aRenameCountsBeforeANameThatWasGivenToSomethingNew() {
    Layout saved = TestSchema.layout("struct S\nS.a = 1 int\nS.gone = 2 int", "S");
    Layout today = TestSchema.layout("struct S\nS.a = 1 int\nS.b = 2 int formerly=a", "S");

    assertThat(Renames.match(saved.members, today.members)).isEqualTo(new int[] {1, Renames.NONE});
  }

  private @Nullable String convert(String from, String json, String to) {
    Rows saved = rowOf(from);
    Rows today = rowOf(to);
    Field target = today.layout.fields[0];
    new JsonValueReader(context, value -> null, new JsonClasses(null))
        .read(JsonParser.parse(json, 9), saved, 0, saved.layout.fields[0]);
    return new Conversion(context, skipped)
            .convert(saved, 0, saved.layout.fields[0], today, 0, target)
        ? JsonPrinter.print(today, 0, target)
        : null;
  }

  private static Rows rowOf(String type) {
    String description =
        """
        enum Old
        Old.BLUE = 1
        Old.RED = 2
        enum New
        New.CRIMSON = 1 formerly=RED
        struct Before
        Before.a = 1 int
        Before.b = 2 bool
        struct After
        After.b = 1 bool
        After.c = 2 long formerly=a
        class Box = 1
        Box.value = 1\s""";
    return new Rows(TestSchema.layout(description + type, "Box"), 1);
  }
}
