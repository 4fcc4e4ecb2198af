package dev.statecast.processor.model;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource({
    "hitPoints, hit_Points",
    "HP, HP",
    "maxHP, max_HP",
    "HTTPServer, HTTP_Server",
    "slot2Item, slot2_Item",
    "hit_Points, hit_Points",
    "großÄrger, groß_Ärger",
    "生命Max, 生命Max"
  })
  void wordsAreParted(String name, String parted) {
    assertThat(Words.snake(name)).isEqualTo(parted);
  }

  @ParameterizedTest
  @CsvSource({
    "größe, grosse",
    "a$b, a_b",
    "_$a_, a_",
    "__, x",
    "_1, x1",
    "生, u751f",
    "𐐀a, u10400a"
  })
  void namesBecomeAscii(String name, String ascii) {
    assertThat(Words.ascii(name)).isEqualTo(ascii);
  }
}
