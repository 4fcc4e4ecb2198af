package dev.statecast.internal.json;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the parser and its values add to JSON's grammar: limits, conversions and messages. */
class JsonParserTest {
  @Test
  void aSyntaxErrorHasItsLineItsColumnInCodePointsAndItsPath() {
    assertThat(problem(() -> parse("\uFEFF{\r\n\"a\": [\r\"🙂\", {\"b c\": ?}]}")))
        .isEqualTo("line 3, column 14, a[1].\"b c\": expected a value, not ?");
  }

  @Test
  void soHasAValueOfTheWrongType() {
    JsonValue gold = parse("{\"hero\":\n {\"gold\": \"5\"}}").require("hero").require("gold");
    assertThat(problem(() -> gold.integer(0, 9)))
        .isEqualTo("line 2, column 11, hero.gold: expected a number, not the string \"5\"");
  }

  @Test
  void nestingAndNumbersHaveLimits() {
    assertThat(JsonParser.parse("[{\"a\": 1}]", 2).elements()).hasSize(1);
    assertThat(problem(() -> JsonParser.parse("[{\"a\": []}]", 2))).endsWith("limit of 2");
    assertThat(problem(() -> parse("[".repeat(100_000)))).endsWith("limit of 10");
    assertThat(parse("1." + "0".repeat(398)).integer(0, 9)).isEqualTo(1);
    assertThat(problem(() -> parse("1." + "0".repeat(399)))).endsWith("at most 400 characters");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1000", "1e3", "1000.0", "10000E-1"})
  void aWholeNumberMayBeWrittenInAnyWay(String text) {
    assertThat(parse(text).integer(0, 1000)).isEqualTo(1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1001", "-1", "0.5", "1e999999999", "1e-999999999", "1e99999999999"})
  void anyOtherNumberIsToldTheRange(String text) {
    assertThat(problem(() -> parse(text).integer(0, 1000))).endsWith("from 0 to 1000, not " + text);
  }

  @Test
  void floatsKeepTheirBitsAndOnlyAStringIsInfinite() {
    assertThat(parse("-0").floatBits()).isEqualTo(Float.floatToRawIntBits(-0f));
    assertThat(parse("1e39").doubleBits()).isEqualTo(Double.doubleToRawLongBits(1e39));
    assertThat(Float.intBitsToFloat(parse("\"-Infinity\"").floatBits())).isNegativeInfinity();
    assertThat(Double.longBitsToDouble(parse("\"NaN\"").doubleBits())).isNaN();
    assertThat(problem(() -> parse("1e39").floatBits())).endsWith("too large for a float");
    assertThat(problem(() -> parse("\"1.5\"").floatBits())).contains("expected a number");
  }

  @Test
  void anObjectNamesWhatIsMissingOrUnknown() {
    JsonValue object = parse("{\"a\": null, \"b\": true}");

    assertThat(object.optional("a")).isNull();
    assertThat(object.optional("b").bool()).isTrue();
    assertThat(problem(() -> object.require("c"))).endsWith("\"c\" is missing");
    assertThat(problem(() -> object.allowOnly("a")))
        .endsWith("b: this key is not known; the choices are [a]");
  }

  @Test
  void bytesAreBase64AndAMessageShowsBadOnesShortAndOnOneLine() {
    assertThat(parse("\"AQL/\"").base64()).isEqualTo(new byte[] {1, 2, -1});

    String problem = problem(() -> parse("\"\\n" + "!".repeat(1000) + "\"").base64());
    assertThat(problem).matches(".*Base64, not \"\\\\u000a!{59}\\.\\.\\.\"");
  }

  private static JsonValue parse(String text) {
    return JsonParser.parse(text, 10);
  }

  private static String problem(Executable use) {
    return assertThrows(JsonException.class, use).getMessage();
  }
}
