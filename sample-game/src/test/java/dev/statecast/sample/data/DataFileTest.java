package dev.statecast.sample.data;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFileTest {
  private static final Path SMALL_WORLD = Path.of("src/test/resources/small-world.yaml");

  @TempDir Path folder;
  private String text;

  @BeforeEach
  void readTheText() throws IOException {
    text = Files.readString(SMALL_WORLD);
  }

  @Test
  void templatesHoldWhatTheFileSays() throws IOException {
    GameData data = read(text);
    assertThat(data.races().get("goblin"))
        .isEqualTo(
            new Race(
                "goblin",
                false,
                "horde",
                6,
                Map.of("health", 40, "speed", 40, "strength", 10),
                AllowedLooks.PLAIN,
                new Body(Body.Build.PERSON, "86b04a", false, false)));
    assertThat(data.classes().get("mage").spells()).containsExactly("bolt", "haste").inOrder();
    assertThat(data.factions().get("town").ratingWith("horde")).isEqualTo(20);
  }

  @Test
  void whatIsWrittenReadsBackTheSame() throws IOException {
    GameData awkward =
        read(text.replace("hare", "no").replace("stew", "ragoût").replace("f0c49a", "001e10"));
    for (GameData data : List.of(DataFile.builtIn(), awkward)) {
      assertThat(read(DataFile.write(data))).isEqualTo(data);
    }
  }

  @Test
  void aByteOrderMarkLineEndsAndLetterCaseChangeNothing() throws IOException {
    GameData plain = read(text);
    assertThat(read((char) 0xFEFF + text.replace("\n", "\r\n"))).isEqualTo(plain);
    assertThat(read(text.toUpperCase(Locale.ROOT))).isEqualTo(plain);
    assertThat(read(text.replace("faction: town", "faction: Town"))).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      faction: horde | faction: hoard | must be one of [town, horde, wild], not "hoard"
      aggressiveness: 6 | agressiveness: 6 | not "agressiveness"
      aggressiveness: 6 | aggressiveness: six | must be a whole number from 0 to 25, not "six"
      {horde: 20} | {horde: 256} | must be a whole number from 0 to 255
      wild: {} | Town: {} | is "town" for the second time
      {health: 30, speed: 20} | {speed: 20} | needs "health"
      items: [staff] | items: staff | must be a list
      {forest: {x: 30 | {desert: {x: 30 | must be one of [meadow, forest], not "desert"
      size: 200 | size: 200: 3 | mapping values are not allowed here
      """)
  void aMistakeIsReportedWithItsLine(String right, String wrong, String problem) {
    long line = text.substring(0, text.indexOf(right) + 1).lines().count();
    String message = mistakeIn(text.replace(right, wrong));
    assertThat(message).contains("world.yaml:" + line + ": ");
    assertThat(message).contains(problem);
  }

  @Test
  void thereAreUpTo40AttributesAnd100Factions() throws IOException {
    assertThat(read(withAttributes(40)).attributes()).hasSize(40);
    assertThat(mistakeIn(withAttributes(41))).contains("has more than 40");
    assertThat(read(withFactions(100)).factions()).hasSize(100);
    assertThat(mistakeIn(withFactions(101))).contains("has more than 100");
  }

  @Test
  void anEmptyOrMissingFileSaysSo() {
    assertThat(mistakeIn("")).endsWith("the file is empty");
    assertThat(assertThrows(DataException.class, () -> DataFile.read(folder.resolve("none"))))
        .hasMessageThat()
        .endsWith("there is no such file");
  }

  private String withAttributes(int count) {
    return text.replace("strength]", "strength" + numbered(", extra%d", count - 4) + "]");
  }

  private String withFactions(int count) {
    return text.replace("wild: {}", "wild: {}" + numbered("\n  extra%d: {}", count - 3));
  }

  private static String numbered(String format, int count) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining());
  }

  private String mistakeIn(String content) {
    return assertThrows(DataException.class, () -> read(content)).getMessage();
  }

  private GameData read(String content) throws IOException {
    return DataFile.read(Files.writeString(folder.resolve("world.yaml"), content));
  }
}
