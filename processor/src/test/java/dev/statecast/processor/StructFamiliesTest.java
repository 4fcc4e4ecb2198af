package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Subclasses of structs, generic structs and other libraries' structs, across compilations. */
class StructFamiliesTest {
  private static final String ITEM = "@ReplicatedStruct public class Item { public int count; }";
  private static final String HERO =
      "@Replicated public class Hero { @ReplicatedProperty List<Item> bag; }";
  private static final String GEM = "@ReplicatedStruct public class Gem { int carats; }";
  private static final String SWORD = "public class Sword extends Item { Gem gem; }";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name));
  }

  @Test
  void anIncrementalBuildFollowsASubclassThatComesAndGoes() throws Exception {
    Project game = project("game").build(ITEM, HERO, GEM).incremental();
    String without = game.description("game.GameSchema");

    game.build(SWORD);
    assertThat(game.description("game.GameSchema"))
        .isEqualTo(project("clean").build(ITEM, HERO, GEM, SWORD).description("game.GameSchema"));
    assertThat(game.description("game.GameSchema")).contains("game.Gem.carats");

    Files.delete(game.classes.resolve("game/Sword.class"));
    game.build("class Unrelated {}");
    assertThat(game.description("game.GameSchema")).isEqualTo(without);
  }

  @Test
  void anotherModuleSeesTheSubclassesOfTheModuleThatMarksTheStruct() throws Exception {
    Project library =
        project("library")
            .build(
                "package lib; " + ITEM,
                "package lib; public class Axe extends Item { private int edge; }",
                "package lib; @ReplicatedStruct public class Slot<T> { private T content; }",
                "package lib; public class Locked<T> extends Slot<T> { T key; }",
                "package lib; @Replicated public class Chest { @ReplicatedProperty Slot<String> slot; }");
    Project game =
        project("game")
            .dependsOn(library)
            .build(
                "public class Bow extends lib.Item { int range; }",
                "public class Jammed extends lib.Slot<String> {}",
                "@Replicated public class Hero extends lib.Chest { @ReplicatedProperty lib.Axe axe; @ReplicatedProperty Bow bow; @ReplicatedProperty Class<? extends lib.Item> kind; @ReplicatedProperty lib.Slot<String> own; }");

    String description = game.description("game.GameSchema");
    assertThat(description).contains("Hero.axe = 1 struct:lib.Item\n");
    assertThat(description).contains("Hero.bow = 2 struct:game.Bow\n");
    assertThat(description).contains("lib.Locked(java.lang.String)+fields.key = 1 string\n");
    assertThat(description)
        .contains(
            "lib.Item+class.Axe = 1 source=lib.Axe\nlib.Item+class.Item = 2 source=lib.Item\n");
    assertThat(description).doesNotContain("Jammed");
  }

  @Test
  void aMarkedSubclassMayUseTheTypesOfItsOwnPackage() throws Exception {
    Project game =
        project("game")
            .build(
                ITEM,
                HERO,
                "package game.arms; @ReplicatedStruct public class Bow extends game.Item { enum Wood { YEW } Wood wood; }");
    assertThat(game.description("game.GameSchema"))
        .contains("game.arms.Bow+fields.wood = 1 enum:game.arms.Bow.Wood\n");
  }

  @Test
  void aFirstSubclassAndANamesakeOnlyAddToTheLock() throws Exception {
    String first = "package game.b; public class Bolt extends game.Item {}";
    Branch branch = new Branch(folder).update(ITEM, HERO);
    List<String> plain = branch.entries();
    List<String> withOne = branch.update(ITEM, HERO, first).entries();
    List<String> withTwo = branch.update(ITEM, HERO, first, first.replace(".b;", ".a;")).entries();

    assertThat(withOne).containsAtLeastElementsIn(plain);
    assertThat(withTwo).containsAtLeastElementsIn(withOne);
    assertThat(withTwo).contains("game.Item+subclass.game/a/Bolt = 2 struct:game.a.Bolt+fields");
  }

  @Test
  void eachFieldOfASubclassThatCannotTravelIsNamed() throws Exception {
    String errors =
        Branch.messages(
            project("game")
                .compile(
                    ITEM,
                    HERO,
                    "class Wand extends Item { Thread a; }",
                    "class Ring extends Item { Object b; }"));
    assertThat(errors).contains("Wand.a");
    assertThat(errors).contains("Ring.b");
    assertThat(errors).contains("make a transient, or mark Wand @ReplicatedAsParent");
  }

  @Test
  void aSubclassesFieldThatNoActorFitsIsBlamedWithItsFix() throws Exception {
    String slot = "@ReplicatedStruct class Slot<T> { T content; }";
    String errors =
        Branch.messages(
            project("game")
                .compile(
                    ITEM,
                    slot,
                    "@Replicated class Hero { @ReplicatedProperty Slot<Item> slot; }",
                    "class ItemView extends Item { Runnable onClick; Runnable onDrop; }",
                    "class SlotView extends Slot<Item> { List<Runnable> listeners; }"));

    assertThat(errors).contains("make onClick transient, or mark ItemView @ReplicatedAsParent");
    assertThat(errors).contains("It is reached through ItemView.onDrop.");
    assertThat(errors).contains("make listeners transient, or mark SlotView @ReplicatedAsParent");
  }

  @Test
  void aStructMayNotExtendAClassWhoseContentTheJdkHides() throws Exception {
    String errors =
        Branch.messages(
            project("game")
                .compile(
                    "@ReplicatedStruct class Route extends ArrayList<Integer> { int cost; }",
                    "@ReplicatedStruct class Tags extends HashSet<String> {}",
                    "@ReplicatedStruct abstract class Steps extends AbstractList<Integer> { int[] all; }"));

    assertThat(errors).contains("It extends java.util.ArrayList, whose fields the JDK hides. Hold");
    assertThat(errors).contains("game.Tags cannot be a struct");
    assertThat(errors).doesNotContain("Steps");
  }

  @Test
  void aNamesakeRenamesNoConstantOfAClassValue() throws Exception {
    String hero = "@Replicated class Hero { @ReplicatedProperty Class<? extends Item> kind; }";
    String first = "package game.b; public class Bolt extends game.Item {}";
    Branch branch = new Branch(folder);
    List<String> withOne = branch.update(ITEM, hero, first).entries();
    List<String> withTwo = branch.update(ITEM, hero, first, first.replace(".b;", ".a;")).entries();

    assertThat(withTwo).containsAtLeastElementsIn(withOne);
    assertThat(withTwo).contains("game.Item+class.game/a/Bolt = 3");
  }

  @Test
  void anOuterStructNeedNotBeVisibleBesideTheStructThatItsInnerClassExtends() throws Exception {
    String ring =
        "package game.rings; @ReplicatedStruct class Ring { int level; class Gift extends game.Item {} }";

    assertThat(project("game").build(ITEM, HERO, ring).description("game.GameSchema"))
        .contains("game.rings.Ring.Gift+fields.this = 1 struct:game.rings.Ring\n");
  }

  @Test
  void aShrinkerIsToldToKeepInheritedFields() throws Exception {
    Project game =
        project("game")
            .dependsOn(
                project("library").build("package lib; public class Body { private float x, y; }"))
            .build("@Replicated(inheritedFields = {\"x\", \"y\"}) class Hero extends lib.Body {}");

    assertThat(Files.readString(game.classes.resolve("META-INF/proguard/game.GameSchema.pro")))
        .contains("-keepclassmembers class lib.Body { *** x; *** y; }\n");
  }

  @Test
  void aListedClassTravelsWithItsPrivateInheritedAndGenericFields() throws Exception {
    Project library =
        project("library")
            .build(
                "package lib; class Base<T> { private T tag; public void tag(T t) { tag = t; } public T tag() { return tag; } }",
                "package lib; public class Span<T> extends Base<T> { private final int length; transient Thread owner; public Span(int length) { this.length = length; } public String toString() { return getClass().getSimpleName() + tag() + length; } }",
                "package lib; public class Gap extends Span<String> { public Gap() { super(7); } }");
    Project game =
        project("game")
            .dependsOn(library)
            .build(
                """
        @Schema(structs = {lib.Span.class, lib.Gap.class, java.awt.Point.class})
        @Replicated public class Hero {
          @ReplicatedProperty List<lib.Span<String>> spans = new ArrayList<>();
          @ReplicatedProperty final java.awt.Point at = new java.awt.Point();

          public static String reload() throws Exception {
            Hero hero = new Hero();
            hero.spans.addAll(List.of(new lib.Span<>(3), new lib.Gap()));
            hero.spans.forEach(span -> span.tag("-"));
            hero.at.y = 5;
            try (var world = new dev.statecast.World(GameSchema.get())) {
              world.spawn(hero);
              Hero copy = world.loadJson(world.toJson(hero)).root(Hero.class);
              return copy.spans + " " + copy.at.y;
            }
          }
        }
        """);

    assertThat(game.call("game.Hero", "reload")).isEqualTo("[Span-3, Gap-7] 5");
    assertThat(Files.readString(game.classes.resolve("META-INF/proguard/game.GameSchema.pro")))
        .contains("-keep class lib.Base {");
  }
}
