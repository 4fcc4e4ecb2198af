package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Run with {@code -Dgolden.update=true} to accept new output, and read the diff. */
class TypeScriptTest {
  private static final Path INPUT = Path.of("src/test/resources/golden/typescript/Game.java");

  /** The package's own tests compile it under strict rules, and play on it. */
  private static final Path EXPECTED = Path.of("../typescript/test/GameSchema.ts");

  private static final String HERO =
      "@Replicated public class Hero { @ReplicatedProperty private List<Hero> pals;"
          + " @Rpc(To.AUTHORITY) void pay(int gold, Hero to) {} }";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name)).option("-Astatecast.typescript=" + file().getParent());
  }

  private Path file() {
    return folder.resolve("web client/src/GameSchema.ts");
  }

  private String generate(String... sources) throws IOException {
    project("game").build(sources);
    return Files.readString(file());
  }

  @Test
  void outputEqualsTheCommittedCopy() throws IOException {
    project("game")
        .build(List.of(JavaFileObjects.forSourceString("game.Game", Files.readString(INPUT))));
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(EXPECTED, Files.readString(file()));
    }
    assertWithMessage("-Dgolden.update=true accepts a change")
        .that(Files.readString(file()))
        .isEqualTo(Files.readString(EXPECTED));
  }

  @Test
  void theOrderOfSourcesDoesNotMatterAndAnUnchangedFileIsNotTouched() throws IOException {
    String chest = "@Replicated class Chest { enum Mode { %s } @ReplicatedProperty Mode %s; }";
    String first = generate(HERO, chest.formatted("A, B", "a, b"));
    Files.setLastModifiedTime(file(), FileTime.fromMillis(0));
    project("other").build(chest.formatted("B, A", "b, a"), HERO);
    assertThat(Files.readString(file())).isEqualTo(first);
    assertThat(Files.getLastModifiedTime(file()).toMillis()).isEqualTo(0);
  }

  @Test
  void anIncrementalBuildGivesWhatACleanOneDoes() throws IOException {
    String chest = "@Replicated class Chest { @ReplicatedProperty %s; }";
    String clean = generate(HERO, chest.formatted("Hero opener"));
    Project project = project("incremental").build(HERO, chest.formatted("int gold"));
    assertThat(Files.readString(file())).isNotEqualTo(clean);
    project.incremental().build(chest.formatted("Hero opener"));
    assertThat(Files.readString(file())).isEqualTo(clean);
    assertThat(clean).contains("actor: Hero, gold: number, to: Hero | null");
  }

  @Test
  void testSourcesLeaveTheMainOnesFileAlone() throws IOException {
    Project main = project("main").build(HERO);
    String ofMain = Files.readString(file());
    project("test")
        .dependsOn(main)
        .option("-Xlint:-processing")
        .build("@Replicated class Dummy {}");
    assertThat(Files.readString(file())).isEqualTo(ofMain);
  }

  @Test
  void testSourcesWithASchemaOfTheirOwnDoNotOverwriteIt() throws IOException {
    Project main = project("main").build(HERO);
    String ofMain = Files.readString(file());
    Project test = project("test").dependsOn(main);
    assertThat(test.compile("package game.combat; @Replicated class Dummy {}").toString())
        .contains("[StatecastSharedTypescriptFile]");
    assertThat(Files.readString(file())).isEqualTo(ofMain);
  }

  @Test
  void aSchemaThatMovesToAnotherPackageKeepsItsFile() throws IOException {
    Project project = project("game").build("package game.a; @Replicated class Hero {}");
    project.incremental().build("package game.b; @Replicated class Chest {}");
    assertThat(Files.readString(file())).contains("// The client of game.GameSchema\n");
    project("clean").build("package other; @Replicated class Hero {}");
    assertThat(Files.readString(file())).contains("// The client of other.GameSchema\n");
  }

  @Test
  void aFileOfTheUsersOwnIsKept() throws IOException {
    Files.createDirectories(file().getParent());
    Files.writeString(file(), "export const mine = 1;");
    assertThat(project("game").compile(HERO).toString()).contains("[StatecastForeignFile]");
    assertThat(Files.readString(file())).isEqualTo("export const mine = 1;");
  }

  @Test
  void aSchemaThatItsLockRefusesIsNotWritten() throws IOException {
    Project project = project("game").option("-Astatecast.lock=" + folder.resolve("none.lock"));
    assertThat(project.compile(HERO).toString()).contains("[StatecastStaleLock]");
    assertThat(Files.exists(file())).isFalse();
  }

  @Test
  void namesakesAndReservedWordsGetNamesOfTheirOwn() throws IOException {
    String text =
        generate(
            "@Replicated class Promise { enum Kind { A } @ReplicatedProperty private Kind kind;"
                + " @Rpc(To.AUTHORITY) void swear(int world, int in, int pri\u20ace, int \u203ftie) {} }",
            "@Replicated class Oath extends Promise { enum Kind { B } @ReplicatedProperty Kind kind; }");
    assertThat(text).contains("class Promise_ {\n  readonly kind: Promise_Kind | null");
    assertThat(text).contains("class Oath extends Promise_ {\n  readonly kind_: Oath_Kind | null");
    assertThat(text).contains("world_: number, in_: number, pri_e: number, _tie: number");
  }

  @Test
  void aReferenceHasTheClassThatAnAdapterOrAGetterGivesIt() throws IOException {
    String text =
        generate(
            "class Bag<T> { List<Chest> chests; }",
            "@Replicated class Chest {}",
            """
            public class Bags implements Adapter<Bag<Hero>, List<Chest>> {
              @Override public List<Chest> toWire(Bag<Hero> bag, List<Chest> reuse) { return bag.chests; }
              @Override public Bag<Hero> fromWire(List<Chest> wire, Bag<Hero> reuse) { return reuse; }
            }""",
            """
            @Schema(adapters = Bags.class) @Replicated class Hero {
              @ReplicatedProperty Bag<Hero> bag;
              Object pet;
              @ReplicatedProperty Hero getPet() { return (Hero) pet; }
              void setPet(Hero pet) { this.pet = pet; }
            }""");
    assertThat(text).contains("readonly bag: readonly (Chest | null)[] | null");
    assertThat(text).contains("readonly pet: Hero | null");
  }

  @Test
  void aReferenceIsAdaptedAsInTheModuleThatHasIt() throws IOException {
    String adapter =
        """
        package %1$s; public class %2$s implements Adapter<lib.%3$s, %4$s> {
          @Override public %4$s toWire(lib.%3$s value, %4$s reuse) { return reuse; }
          @Override public lib.%3$s fromWire(%4$s wire, lib.%3$s reuse) { return reuse; }
        }""";
    Project library =
        new Project(folder.resolve("library"))
            .build(
                "package lib; public interface Handle {}",
                "package lib; public interface Prey {}",
                "package lib; @Replicated public class Chest {}",
                "package lib; @Replicated public class Deer implements Handle, Prey {}",
                "package lib; @ReplicatedStruct public class Pack { Handle packed; }",
                adapter.formatted("lib", "Handles", "Handle", "Chest"),
                """
                package lib; @Schema(name = "Lib", adapters = Handles.class) @Replicated
                public class Pawn {
                  @ReplicatedProperty Handle held;
                  @ReplicatedProperty Pack pack;
                  @ReplicatedProperty Prey prey;
                }""");
    project("game")
        .dependsOn(library)
        .build(
            adapter.formatted("game", "Preys", "Prey", "Hero"),
            """
            @Schema(adapters = Preys.class, include = lib.Deer.class) @Replicated
            public class Hero extends lib.Pawn {
              @ReplicatedProperty lib.Handle own;
              @ReplicatedProperty lib.Prey rival;
            }""");
    assertThat(Files.readString(file()).lines().map(String::strip).toList())
        .containsAtLeast(
            "readonly held: Chest | null = null;",
            "readonly packed: Chest | null = null;",
            "readonly prey: Deer | null = null;",
            "readonly own: Deer | null = null;",
            "readonly rival: Hero | null = null;");
  }

  @Test
  void aGenericActorMayBeInsideAGenericOne() throws IOException {
    String text =
        generate(
            """
            @Replicated class Ship<T> {
              @Replicated class Gun<S extends Ship<?>> { @ReplicatedProperty S aim; }
            }""");
    assertThat(text).contains("readonly aim: Ship | null");
  }

  @Test
  void aFieldThatDoesNotTravelGivesItsNamesakeNoClass() throws IOException {
    String text =
        generate(
            "@Replicated class Chest {}",
            "class Body { Chest held; }",
            "class Slot { Chest content; }",
            "@ReplicatedStruct class Pocket extends Slot { transient Hero content; }",
            """
            @Replicated(inheritedFields = "held") class Hero extends Body {
              Hero held;
              @ReplicatedProperty Pocket pocket;
            }""");
    assertThat(text).contains("readonly held: Chest | null");
    assertThat(text).contains("readonly content: Chest | null");
  }

  @Test
  void aStructsArgumentsHoldBesideAVariableThatStandsForItsBound() throws IOException {
    String text =
        generate(
            "@Replicated class Pawn {}",
            "record Box<T>(T boxed) {}",
            "@ReplicatedStruct class Slot<T> {}",
            "class Pouch<T, P extends Pawn> extends Slot<T> { T given; P bounded; }",
            """
            @Replicated class Mind<P extends Pawn> {
              @ReplicatedProperty Box<P> box;
              @ReplicatedProperty Slot<Mind<Pawn>> slot;
            }""");
    assertThat(text).contains("readonly boxed: Pawn | null");
    assertThat(text).contains("readonly given: Mind | null");
    assertThat(text).contains("readonly bounded: Pawn | null");
  }
}
