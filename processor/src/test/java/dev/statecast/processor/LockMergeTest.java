package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.processor.Branch.messages;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two branches update the lock, and git merges it. */
class LockMergeTest {
  // Neighbours in the lock, with as few lines between them as there can be.
  private static final String A = "@Replicated class A { @ReplicatedProperty int x; }";
  private static final String B = "@Replicated class B { }";
  private static final String MODE = "enum Mode { ON, OFF }";
  private static final String ITEM = "record Item(int count) {}";

  @TempDir Path folder;
  private Branch base;
  private Branch ours;
  private Branch theirs;

  @BeforeEach
  void fork() throws IOException {
    start(A, B);
  }

  @Test
  void propertiesOfDifferentClassesMerge() throws Exception {
    String a = adding(A, "int y");
    String b = adding(B, "int y");
    ours.update(a, B);
    theirs.update(A, b);
    assertMergesAndBuilds(a, b);
  }

  @Test
  void soDoTheirNewValueTypes() throws Exception {
    String a = adding(A, "Mode mode");
    String b = adding(B, "Item item");
    ours.update(a, B, MODE);
    theirs.update(A, b, ITEM);
    assertMergesAndBuilds(a, b, MODE, ITEM);
  }

  @Test
  void soDoesOneTypeThatBothStartToUse() throws Exception {
    String a = adding(A, "Mode mode");
    String b = adding(B, "Mode mode");
    ours.update(a, B, MODE);
    theirs.update(A, b, MODE);
    assertMergesAndBuilds(a, b, MODE);
  }

  @Test
  void aTypeThatOneBranchSharesMayGrowOnTheOther() throws Exception {
    String b = adding(B, "Mode mode");
    start(A, b, MODE);
    String a = adding(A, "Mode mode");
    String mode = MODE.replace("OFF", "OFF, AUTO");
    ours.update(a, b, MODE);
    theirs.update(A, b, mode);
    assertMergesAndBuilds(a, b, mode);
  }

  @Test
  void aNewClassMergesWithAPropertyOfTheClassBeforeIt() throws Exception {
    String b = adding(B, "int y");
    String c = "@Replicated class C {}";
    ours.update(A, b);
    theirs.update(A, B, c);
    assertMergesAndBuilds(A, b, c);
  }

  @Test
  void twoNewClassesShareANumberUntilOneIsDeleted() throws Exception {
    String early = "@Replicated class Ab {}";
    String late = "@Replicated class C {}";
    ours.update(A, B, early);
    theirs.update(A, B, late);
    assertThat(merge()).isEqualTo(0);
    assertThat(messages(ours.updating().compile(A, B, early, late)))
        .contains("line 11: class number 3 is also on line 7; if a merge left both, delete");
    Files.writeString(ours.lock, ours.text().replace("class C = 3 source=game.C", ""));
    assertThat(ours.update(A, B, early, late).entries())
        .containsAtLeast("class Ab = 3", "class C = 4");
  }

  @Test
  void aConflictIsNamedByItsLine() throws Exception {
    ours.update(adding(A, "int y"), B);
    theirs.update(adding(A, "int z"), B);
    assertThat(merge()).isEqualTo(1);
    assertThat(messages(ours.updating().compile(A, B)))
        .contains("line 6: a merge conflict is unresolved");
  }

  private void start(String... sources) throws IOException {
    base = new Branch(Files.createTempDirectory(folder, "base")).update(sources);
    ours = base.fork("ours");
    theirs = base.fork("theirs");
  }

  private void assertMergesAndBuilds(String... sources) throws Exception {
    assertThat(merge()).isEqualTo(0);
    ours.checking().build(sources);
    assertThat(ours.entries()).containsAtLeastElementsIn(theirs.entries());
  }

  /** Merges into our lock, and returns the number of conflicts. */
  private int merge() throws InterruptedException {
    try {
      return new ProcessBuilder(
              "git",
              "merge-file",
              ours.lock.toString(),
              base.lock.toString(),
              theirs.lock.toString())
          .directory(folder.toFile())
          .start()
          .waitFor();
    } catch (IOException e) {
      return abort("git is not installed");
    }
  }

  private static String adding(String source, String field) {
    return source.replace("}", "@ReplicatedProperty " + field + "; }");
  }
}
