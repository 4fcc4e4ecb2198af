package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * A component that came after its property's first send is as secret as that property's changes.
 */
class FirstComponentsTest extends TwoClients {
  private final InterestUnit turret = InterestUnit.named("turret", new InterestUnit.Turret());
  private final InterestUnit statue = InterestUnit.named("statue", new InterestUnit.Statue());

  @Test
  void oneOfTheFirstSendIsSeenByAll() {
    for (InterestUnit holder : List.of(turret, statue)) {
      server.spawn(holder);
      holder.weapon = InterestUnit.named("gun");
    }
    frame();
    turret.brain = InterestUnit.named("brain");
    frame();

    assertThat(names(b)).containsExactly("turret", "statue", "gun", "gun");
  }

  @Test
  void aLaterOneIsSeenByWhoeverFollowsItsProperty() {
    List<byte[]> bytesToB = network.record(b);
    for (InterestUnit holder : List.of(turret, statue)) {
      server.spawn(holder);
      server.setOwner(holder, toA);
    }
    frame();

    turret.weapon = InterestUnit.named("laser");
    statue.weapon = InterestUnit.named("spear");
    frame();

    assertThat(names(a)).containsExactly("turret", "statue", "laser");
    assertThat(text(bytesToB)).doesNotContainMatch("laser|spear");
  }

  @Test
  void whatABorrowerAddsKeepsItsFirstValuesWhenTheLoanEnds() {
    InterestUnit hero = spawn("hero");
    server.handOver(hero, toA);
    network.settle();
    on(a, hero).weapon = turret;
    turret.weapon = InterestUnit.named("gun");
    turret.ammo = "full";
    network.settle();
    turret.ammo = "empty";
    turret.weapon.ammo = "jammed";
    network.settle();

    server.recall(hero);
    network.settle();

    assertThat(hero.weapon.ammo).isEqualTo("empty");
    assertThat(on(b, hero).weapon.ammo).isEqualTo("full");
    assertThat(on(b, hero).weapon.weapon.ammo).isNull();
  }
}
