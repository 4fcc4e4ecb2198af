package dev.statecast.processor.lock;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.schema.Audience;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.DescriptionException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockFileTest {
  /** Users have committed files like this one, so it is never edited. */
  private static final Path VERSION_1 = Path.of("src/test/resources/locks/version-1.lock");

  private static String text;

  @BeforeAll
  static void read() throws IOException {
    text = Files.readString(VERSION_1);
  }

  @Test
  void version1IsReadAndWrittenBackTheSame() throws IOException {
    LockFile lock = LockFile.read(VERSION_1);
    Declaration hero = lock.entries().find(Declaration.Kind.CLASS, 4);
    assertThat(hero.superclass()).isEqualTo("Actor");
    assertThat(hero.member(1).allNames()).containsExactly("gold", "cash", "coins");
    assertThat(Audience.of(hero.member(1))).isEqualTo(Audience.OWNER_ONLY);
    assertThat(lock.entries().find("Match").netId()).isEqualTo(1);
    assertThat(lock.entries().find("Rat").isRemoved()).isTrue();
    assertThat(lock.toString()).isEqualTo(text);
  }

  @Test
  void theRestOfVersion1IsReadAndWrittenBackTheSame() throws IOException {
    Path file = VERSION_1.resolveSibling("version-1-calls.lock");
    LockFile lock = LockFile.read(file);

    assertThat(lock.entries().find(Declaration.Kind.EVENT, 1).isRemoved()).isTrue();
    assertThat(lock.entries().find(Declaration.Kind.RPC, 1).member(2).name()).isEqualTo("result");
    assertThat(lock.entries().find("Hero").member(1).isSaved()).isFalse();
    assertThat(lock.toString()).isEqualTo(Files.readString(file));
  }

  @Test
  void itIsReadAsPeopleSaveIt() {
    for (String saved :
        List.of(
            "\uFEFF" + text,
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.replace("\n", " \t\n\n  "),
            text.replace(' ', '\t'),
            text.replace(' ', '\u00A0'),
            text.replace(" = ", "="),
            text.replace(" = ", "= ").replace(",", " , ").replace("<", " < ").replace(">", " >"),
            text.replace("=", " = "),
            text.replace("\n", " # reviewed\n"),
            text.strip(),
            text + text)) {
      assertThat(LockFile.parse(saved).entries().toString())
          .isEqualTo(LockFile.parse(text).entries().toString());
    }
  }

  @Test
  void theOrderOfLinesDoesNotMatter() {
    List<String> lines = new ArrayList<>(text.lines().toList());
    Random random = new Random(1);
    for (int i = 0; i < 50; i++) {
      Collections.shuffle(lines, random);
      assertThat(LockFile.parse(String.join("\n", lines)).entries().toString())
          .isEqualTo(LockFile.parse(text).entries().toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          <<<<<<< HEAD; a merge conflict is unresolved
          ||||||| base; a merge conflict is unresolved
          =======; a merge conflict is unresolved
          >>>>>>> topic; a merge conflict is unresolved
          Actor.y = 1 float; "Actor" number 1 is also on line 5
          Actor.y = 2 float; "Actor" number 2 is also on line 6
          Actor.x = 9 float; "Actor" member "x" is also on line 5
          class Bat = 1; class number 1 is also on line 4
          class Bat = 9 net-id=1; fixed NetId 1 is also on line 28
          Actor.y = 0 float; expected a number from 1 to 18999
          Actor.y = 2047 float; number 2047 is kept
          Actor.y = 9 flot; "flot" is not a type
          Actor.y = 9; the type is missing
          Bat.y = 1 int; no line declares "Bat"
          class Bat; class "Bat" has no number
          class Bat = 9 extends=Bat; "Bat" extends itself
          class Bat = 9 extends=Bird; class "Bird" is used but not described
          class Bat = 9 condition=OWNER; "OWNER" is not a condition
          struct Kind = 9; struct "Kind" takes no number
          rpc Bat$fly = 9 class=Bat; class "Bat" is used but not described
          Actor.y=9 enum:Kind; enum "Kind" is used but not described
          Actor.y = 9 int condition=OWNER; "OWNER" is not a condition
          Actor.y = 9 int conditon=OWNER_ONLY; "conditon=OWNER_ONLY" is not an attribute
          Actor.y = 9 int removed=false; "removed=false" must be true
          statecast-lock 2; this Statecast reads version 1
          """)
  void aBadLineIsNamed(String line, String problem) {
    assertThat(refusal(text + line)).startsWith("line 35: " + problem);
  }

  @Test
  void aClassIsNotBlamedForItsAncestorsLine() {
    assertThat(refusal(text + "class Ant = 8 extends=Bug\nclass Bug = 9 extends=Bird"))
        .startsWith("line 36: ");
  }

  @Test
  void anEmptyFileIsNoLock() {
    assertThat(refusal("")).startsWith("line 1: expected \"statecast-lock 1\"");
  }

  @Test
  void anotherEncodingIsRefused(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("game.lock"), text, StandardCharsets.UTF_16);
    assertThat(assertThrows(DescriptionException.class, () -> LockFile.read(file)))
        .hasMessageThat()
        .isEqualTo("line 1: it is not UTF-8 text; save it as UTF-8");
    Files.writeString(file, text + "Actor.größe = 9 int", StandardCharsets.ISO_8859_1);
    assertThat(assertThrows(DescriptionException.class, () -> LockFile.read(file)))
        .hasMessageThat()
        .startsWith("line 35: it is not UTF-8");
  }

  private static String refusal(String lock) {
    return assertThrows(DescriptionException.class, () -> LockFile.parse(lock)).getMessage();
  }
}
