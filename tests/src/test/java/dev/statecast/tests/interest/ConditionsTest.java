package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConditionsTest extends TwoClients {
  private final List<byte[]> bytesToA = network.record(a);
  private final List<byte[]> bytesToB = network.record(b);

  @Test
  void eachHoldsOnAProperty() {
    InterestUnit unit = owned(InterestUnit.named("unit"));
    write(unit, "first");
    frame();
    write(unit, "second");
    frame();

    assertThat(values(on(a, unit))).isEqualTo("second secret, 0, first origin, second ammo, null");
    assertThat(values(on(b, unit))).isEqualTo("null, 2, first origin, first ammo, null");
    assertThat(text(bytesToA)).doesNotContainMatch("plan|second origin");
    assertThat(text(bytesToB)).doesNotContainMatch("plan|secret|second");
  }

  @Test
  void aNewOwnerGetsThePrivateValuesAndTheOldOneLosesThem() {
    InterestUnit unit = owned(InterestUnit.named("unit"));
    write(unit, "first");
    frame();
    write(unit, "second");
    frame();
    bytesToA.clear();

    write(unit, "third");
    server.setOwner(unit, toB);
    frame();

    assertThat(values(on(a, unit))).isEqualTo("null, 3, first origin, first ammo, null");
    assertThat(values(on(b, unit))).isEqualTo("third secret, 2, first origin, third ammo, null");
    assertThat(text(bytesToA)).doesNotContain("third");
    assertThat(text(bytesToB)).doesNotContainMatch("(first|second) secret|second ammo");
  }

  @Test
  void neitherALateJoinNorAMoveLetsASecretOut() {
    InterestUnit unit = owned(InterestUnit.named("unit"));
    write(unit, "first");
    frame();
    write(unit, "second");
    World late = network.addClient();
    List<byte[]> bytes = network.record(late);
    network.settle();
    server.move(unit, channel("red", network.connectionTo(late), 30));
    write(unit, "third");
    network.settle();

    assertThat(values(on(late, unit))).isEqualTo("null, 3, first origin, first ammo, null");
    assertThat(text(bytes)).contains("first origin");
    assertThat(text(bytes)).doesNotContainMatch("plan|secret|second|third");
    assertThat(on(a, unit).secret).isEqualTo("third secret");
  }

  @Test
  void anOwnerOnlyClassFollowsItsOwner() {
    InterestUnit diary = owned(InterestUnit.named("diary", new InterestUnit.Diary()));
    diary.weapon = InterestUnit.named("pen");
    frame();
    assertThat(names(a)).containsExactly("diary", "pen");
    assertThat(bytesToB).isEmpty();

    server.setOwner(diary, toB);
    frame();
    assertThat(names(a)).isEmpty();
    assertThat(names(b)).containsExactly("diary", "pen");
  }

  @Test
  void aServerOnlyClassIsSentToNobody() {
    owned(new InterestUnit.Trigger()).weapon = InterestUnit.named("trap");
    frame();
    assertThat(bytesToA).isEmpty();
    assertThat(bytesToB).isEmpty();
  }

  @Test
  void theOthersHoldOnAClass() {
    List<InterestUnit> units =
        List.of(
            owned(new InterestUnit.Statue()),
            owned(new InterestUnit.Cursor()),
            owned(new InterestUnit.Turret()));
    for (int health = 1; health <= 2; health++) {
      for (InterestUnit unit : units) {
        unit.health = health;
      }
      frame();
    }

    assertThat(units.stream().map(unit -> on(a, unit).health).toList()).isEqualTo(List.of(1, 0, 2));
    assertThat(units.stream().map(unit -> on(b, unit).health).toList()).isEqualTo(List.of(1, 2, 1));
  }

  private InterestUnit owned(InterestUnit unit) {
    server.spawn(unit);
    server.setOwner(unit, toA);
    return unit;
  }

  private static void write(InterestUnit unit, String turn) {
    unit.secret = turn + " secret";
    unit.origin = turn + " origin";
    unit.ammo = turn + " ammo";
    unit.plan = turn + " plan";
    unit.aim++;
  }

  private static String values(InterestUnit unit) {
    return String.join(", ", unit.secret, "" + unit.aim, unit.origin, unit.ammo, unit.plan);
  }
}
