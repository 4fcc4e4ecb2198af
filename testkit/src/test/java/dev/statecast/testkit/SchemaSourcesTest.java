package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.WorldSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class SchemaSourcesTest {
  private static final String HERO =
      """
      package game;
      import dev.statecast.annotations.*;
      @Replicated class Hero { @ReplicatedProperty int gold; @ReplicatedProperty int mana; }
      """;
  private static final String LOCK =
      "statecast-lock 1\nclass Hero = 7\nHero.gold = 2 int\nHero.mana = 1 int\n";

  private final SchemaSources sources = SchemaSources.of("game.Hero", HERO);
  @TempDir Path folder;
  private Path lock;

  @BeforeEach
  void writeLock() throws IOException {
    lock = Files.writeString(folder.resolve("game.lock"), LOCK);
  }

  @Test
  void aSafeChangeIsCompatibleButNotUnchanged() throws IOException {
    CompiledSchema compiled = sources.replace("game.Hero", "int gold", "long gold").compile(lock);
    compiled.changes().assertCompatible();
    assertThat(failure(compiled.changes()::assertUnchanged))
        .contains("safe: Hero.gold changed its type from int to long");
    assertThat(failure(() -> compiled.changes().assertBreaksExactly("Hero.gold")))
        .isEqualTo("expected a breaking change, but found none: Hero.gold");
    assertThat(compiled.updatedLock()).contains("Hero.gold = 2 long");
    assertThat(Files.readString(lock)).isEqualTo(LOCK);
  }

  @Test
  void breaksMustBeNamedExactly() {
    SchemaChanges changes = sources.replace("game.Hero", "int ", "float ").compile(lock).changes();
    changes.assertBreaksExactly("Hero.mana", "Hero.gold changed its type from int to float");
    assertThat(failure(changes::assertCompatible)).contains("Hero.gold");
    assertThat(failure(() -> changes.assertBreaksExactly("Hero.gold")))
        .isEqualTo("unexpected breaking change: Hero.mana changed its type from int to float");
    assertThat(failure(() -> changes.assertBreaksExactly("Hero.mana", "Hero.gold changed")))
        .contains("found none: Hero.gold changed");
  }

  @Test
  void aFolderIsReadWithoutItsModuleDescriptor() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("game")).resolve("Hero.java"), HERO);
    Files.writeString(folder.resolve("module-info.java"), "module game { requires absent; }");
    CompiledSchema compiled = SchemaSources.in(folder).compile(lock);
    compiled.changes().assertUnchanged();
    assertThat(compiled.schema().description()).contains("class Hero = 7");
    assertThat(compiled.schema().descriptorSet()).isNotEmpty();
  }

  @Test
  void anEarlierBuildOnTheClassPathHidesNoChange() throws IOException {
    Files.writeString(lock, "statecast-lock 1\n" + GameSchema.get().description());
    CompiledSchema compiled = inThisPackage("Unit").compile(lock);
    assertThat(compiled.changes().safe()).contains("Gauge was removed");
    WorldSchema schema = compiled.schema();
    assertThat(schema.classes().get(0).getName()).isEqualTo(Unit.class.getName());
    assertThat(schema.classes()).doesNotContain(Unit.class);
  }

  @Test
  void norDoesAnotherSchemaOfTheSameName() {
    inThisPackage("Hero")
        .replace("dev.statecast.testkit.Hero", "int gold", "float gold")
        .compile(lock)
        .changes()
        .assertBreaksExactly("Hero.gold");
  }

  @Test
  void sourcesThatGiveNoSchemaNeverPass() {
    assertThat(failure(() -> sources.replace("game.Hero", "int gold", "Thread gold").compile(lock)))
        .containsMatch("(?s)do not compile.*Hero.java:3.*\\[Statecast");
    assertThat(failure(() -> SchemaSources.of("Plain", "class Plain {}").compile(lock)))
        .contains("no class is marked");
    assertThat(failure(() -> sources.without("game.Hero").compile(lock))).contains("no sources");
    assertThat(failure(() -> sources.withOptions("-Astatecast.privateAccess=no").compile()))
        .contains("[StatecastInvalidOption]");
  }

  @Test
  void aMistakeInTheTestItselfIsNamed() {
    assertThat(misuse(() -> sources.compile(folder.resolve("typo.lock"))))
        .contains("typo.lock does not exist");
    assertThat(misuse(() -> SchemaSources.in(folder.resolve("typo")))).contains("not a folder");
    assertThat(misuse(() -> sources.without("Hero"))).contains("among [game.Hero]");
    assertThat(misuse(() -> sources.replace("game.Hero", "silver", ""))).contains("silver");
    assertThat(misuse(() -> sources.withOptions("-Astatecast.lock=x"))).contains("compile(Path)");
    assertThrows(IllegalStateException.class, sources.compile()::changes);
  }

  private static SchemaSources inThisPackage(String name) {
    return SchemaSources.of(
        "dev.statecast.testkit." + name,
        HERO.replace("game", "dev.statecast.testkit").replace("Hero", name));
  }

  private static String failure(Executable check) {
    return assertThrows(AssertionError.class, check).getMessage();
  }

  private static String misuse(Executable call) {
    return assertThrows(IllegalArgumentException.class, call).getMessage();
  }
}
