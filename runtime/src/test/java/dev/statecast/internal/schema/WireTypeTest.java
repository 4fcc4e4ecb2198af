package dev.statecast.internal.schema;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "bool 1",
        "byte 1",
        "float 1",
        "enum:game.Mode 1",
        "long 2",
        "double 2",
        "long? 0",
        "bytes 0",
        "actor 0",
        "union:game.Duty 0",
        "map<set<int?>,map<string,optional<struct:game.Item>>> 0"
      })
  void aTypeIsWrittenAsItWasReadAndKnowsItsWordsInARow(String text, int words) {
    WireType type = WireType.parse(text);

    assertThat(type.toString()).isEqualTo(text);
    assertThat(type.words()).isEqualTo(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "integer",
        "string?",
        "enum",
        "enum:",
        "list",
        "list<>",
        "list<int",
        "list<int,int>",
        "map<int>",
        "list<int>>",
        "int<int>"
      })
  void anythingElseIsRefused(String text) {
    assertThat(assertThrows(IllegalArgumentException.class, () -> WireType.parse(text)))
        .hasMessageThat()
        .endsWith("is not a type");
  }

  @Test
  void nestingHasALimit() {
    String deepest = "list<".repeat(WireType.MAX_DEPTH) + "int" + ">".repeat(WireType.MAX_DEPTH);

    assertThat(WireType.parse(deepest).toString()).isEqualTo(deepest);
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> WireType.parse("set<" + deepest + ">")))
        .hasMessageThat()
        .contains("nests deeper than");
  }
}
