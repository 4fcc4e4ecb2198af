package dev.statecast.internal.json;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.google.common.collect.Range;
import dev.statecast.internal.wire.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parser takes the texts that jackson-core takes, with the same values, and no others. */
class JsonAgainstJacksonTest {
  private static final JsonFactory JACKSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Object REFUSED = "refused";
  private static final String SPOILERS = "{}[],:\"\\/ \t\n\f-+.019eEutfn'#é";
  private static final List<String> SCALARS =
      List.of(
          "true",
          "false",
          "null",
          "0",
          "-0",
          "17",
          "-1.50",
          "1e9",
          "2.5E-3",
          "0.1e+2",
          "\"\"",
          "\"Größe 🙂\"",
          "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"",
          "\"\\u00e9\\u0000\\uD83D\\ude42\"");

  private final Random random = new Random(1);

  @Test
  void onRandomDocuments() {
    for (int i = 0; i < 1000; i++) {
      assertThat(assertAgree(document(4))).isNotEqualTo(REFUSED);
    }
  }

  @Test
  void onDocumentsWithACharacterAddedDroppedOrChanged() {
    int refused = 0;
    for (int i = 0; i < 10_000; i++) {
      StringBuilder text = new StringBuilder(document(3));
      int at = random.nextInt(text.length());
      int spoiler = random.nextInt(SPOILERS.length());
      text.replace(
          at, at + random.nextInt(2), SPOILERS.substring(spoiler, spoiler + random.nextInt(2)));
      refused += assertAgree(text.toString()).equals(REFUSED) ? 1 : 0;
    }
    assertThat(refused).isIn(Range.open(2000, 8000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "01",
        "1.",
        ".5",
        "+1",
        "1e",
        "-",
        "0x1",
        "NaN",
        "True",
        "nul",
        "[1,]",
        "[,1]",
        "[1 2]",
        "{\"a\":1,}",
        "{a:1}",
        "{\"a\"}",
        "{\"a\":1,\"\\u0061\":2}",
        "'a'",
        "\"\\x\"",
        "\"\\u12\"",
        "\"\\u+123\"",
        "\"a\tb\"",
        "[]]",
        "1 2",
        "/**/1",
        "\u00a01",
        "\u0661"
      })
  void onWhatIsNearlyJson(String text) {
    assertThat(assertAgree(text)).isEqualTo(REFUSED);
  }

  private String document(int depth) {
    int kind = random.nextInt(depth == 0 ? 1 : 3);
    if (kind == 0) {
      return SCALARS.get(random.nextInt(SCALARS.size()));
    }
    List<String> parts = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      String key = kind == 1 ? "" : space() + '"' + i + '"' + space() + ':';
      parts.add(key + space() + document(depth - 1) + space());
    }
    return (kind == 1 ? "[%s]" : "{%s}").formatted(String.join(",", parts));
  }

  private String space() {
    return List.of("", "", "", " ", "\t", "\r\n").get(random.nextInt(6));
  }

  private static Object assertAgree(String text) {
    Object expected = byJackson(text);
    assertWithMessage(text).that(byOurs(text)).isEqualTo(expected);
    return expected;
  }

  /** The document's tokens in order: a string is in quotes, and a number is its text. */
  private static Object byJackson(String text) {
    List<String> tokens = new ArrayList<>();
    try (var parser = JACKSON.createParser(text)) {
      do {
        JsonToken token = parser.nextToken();
        if (token == null) {
          return REFUSED;
        }
        boolean isText = token == JsonToken.VALUE_STRING || token == JsonToken.FIELD_NAME;
        // Jackson keeps half of a surrogate pair, which no save can hold.
        tokens.add(isText ? '"' + Utf8.wellFormed(parser.getText()) + '"' : parser.getText());
      } while (!parser.getParsingContext().inRoot());
      return parser.nextToken() == null ? tokens : REFUSED;
    } catch (IOException e) {
      return REFUSED;
    }
  }

  private static Object byOurs(String text) {
    List<String> tokens = new ArrayList<>();
    try {
      addTokens(JsonParser.parse(text, 10), tokens);
      return tokens;
    } catch (JsonException e) {
      return REFUSED;
    }
  }

  private static void addTokens(JsonValue value, List<String> tokens) {
    switch (value.type) {
      case OBJECT -> {
        tokens.add("{");
        value
            .members()
            .forEach(
                (name, member) -> {
                  tokens.add('"' + name + '"');
                  addTokens(member, tokens);
                });
        tokens.add("}");
      }
      case ARRAY -> {
        tokens.add("[");
        value.elements().forEach(element -> addTokens(element, tokens));
        tokens.add("]");
      }
      case STRING -> tokens.add('"' + value.string() + '"');
      case NUMBER, BOOLEAN, NULL -> tokens.add(value.scalar);
    }
  }
}
