package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.processor.Branch.messages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names that only a lock can check: those of parameters, and earlier ones. */
class LockedNamesTest {
  private static final String PAY = "int from, int to, int amount";
  private static final String HERO =
      """
      @Replicated class Hero extends Pawn {
        @ReplicatedProperty int gold;
        @ReplicatedProperty Mode mode;
        @Rpc(To.AUTHORITY) void pay(int from, int to, int amount) {}
        enum Mode { IDLE, RUN }
        @ReplicatedEvent record Paid(int payer, int payee) {}
      }
      """;
  private static final String PAWN = "@Replicated class Pawn { @ReplicatedProperty int size; }";

  @TempDir Path folder;
  private Branch branch;

  @BeforeEach
  void makeLock() throws IOException {
    branch = new Branch(folder).update(HERO, PAWN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int to, int from, int amount | "to" as arg1 instead of arg2
          int to, int amount | "to" as arg1 instead of arg2
          int from, int amount | "amount" as arg2 instead of arg3
          int fee, int from, int to, int amount | "from" as arg2 instead of arg1
          dev.statecast.Connection c, int amount | "amount" as arg1 instead of arg3
          """)
  void aParameterThatChangesItsPlaceIsBreaking(String parameters, String move) throws IOException {
    String before = branch.text();
    var errors = branch.updating().compile(HERO.replace(PAY, parameters), PAWN);
    assertThat(messages(errors)).startsWith("[StatecastBreakingChange] Hero$pay has " + move);
    assertThat(errors.get(0).getLineNumber()).isEqualTo(4);
    assertThat(branch.text()).isEqualTo(before);
  }

  @Test
  void aRemovedParametersPlaceIsNotFree() throws IOException {
    branch.update(HERO.replace(", int amount", ""), PAWN);
    assertThat(messages(branch.updating().compile(HERO.replace("amount", "fee"), PAWN)))
        .contains("\"fee\" in the place of the removed \"amount\"");
    assertThat(branch.update(HERO, PAWN).entries())
        .contains("Hero$pay.arg3 = 3 int parameter=amount");
  }

  @Test
  void namesReachTheLockAndNotTheSchema() throws Exception {
    String first = branch.checking().build(HERO, PAWN).description("game.GameSchema");
    String renamed = HERO.replace("int amount", "int price");
    assertThat(messages(branch.checking().compile(renamed, PAWN))).contains("parameter=price");
    assertThat(branch.updating().build(renamed, PAWN).description("game.GameSchema"))
        .isEqualTo(first);
  }

  @Test
  void anEventsComponentsAndTheCallerHaveNoPlace() throws IOException {
    branch
        .checking()
        .build(
            HERO.replace("int payer, int payee", "int payee, int payer")
                .replace(PAY, "dev.statecast.Connection caller, " + PAY),
            PAWN);
    assertThat(branch.entries()).contains("Paid.payee = 1 int");
  }

  @Test
  void aClassFileWithoutNamesKeepsTheLocks() throws IOException {
    String before = branch.text();
    branch.updating().option("-g:none").build(HERO, PAWN).incremental().build(PAWN);
    assertThat(branch.text()).isEqualTo(before);
  }

  @Test
  void aLockWithoutNamesPassesAndAnUpdateAddsThem() throws IOException {
    String named = branch.text();
    Files.writeString(branch.lock, named.replaceAll(" parameter=\\w+", ""));
    branch.checking().build(HERO, PAWN);
    assertThat(branch.text()).doesNotContain("parameter=");
    assertThat(branch.update(HERO, PAWN).text()).isEqualTo(named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int gold | @Formerly("glod") int coins | Hero.coins | "glod" (is it "gold"?)
          int gold | @Formerly({"gold", "silver"}) int coins | Hero.coins | "silver",
          RUN | @Formerly("RUM") DASH | game.Hero.Mode.DASH | "RUM" (is it "RUN"?)
          int payer | @Formerly("gold") int sender | Paid.sender | "gold",
          record Paid | @Formerly("Pawn") record Sent | Sent | "Pawn"
          void pay | @Formerly("play") void give | Hero$give | "play" (is it "pay"?)
          class Hero | @Formerly("Knight") class Hero | Hero | "Knight",
          """)
  void anEarlierNameThatTheLockLacksIsAnError(String old, String edit, String subject, String name)
      throws IOException {
    String before = branch.text();
    String edited = HERO.replace(old, edit);
    assertThat(messages(branch.updating().compile(edited, PAWN)))
        .startsWith(
            "[StatecastUnknownFormerName] " + subject + " is said to have been called " + name);
    assertThat(branch.text()).isEqualTo(before);
    branch.updating().option("-Astatecast.acceptBreaking=" + subject).build(edited, PAWN);
    branch.checking().build(edited, PAWN);
  }

  @Test
  void anEarlierNameMayBeASubclasssOrFromBeforeTheFirstLock() throws IOException {
    String pawn = PAWN.replace("}", "@ReplicatedProperty(formerly = \"gold\") int coins; }");
    branch.update(HERO.replace("@ReplicatedProperty int gold;", ""), pawn);
    for (Branch each : new Branch[] {branch, new Branch(folder.resolve("first")).update(pawn)}) {
      assertThat(each.text()).containsMatch("Pawn.coins = . int formerly=gold");
    }
  }
}
