package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnersTest extends NetworkFixture {
  private final World b = join();
  private final CoreHero hero = spawn(new CoreHero());

  @BeforeEach
  void giveTheHeroToA() {
    hero.gold = 50;
    server.setOwner(hero, network.connectionTo(a));
    network.settle();
  }

  @Test
  void onlyTheOwnerHasAnOwnerOnlyValue() {
    assertThat(on(a, hero).gold).isEqualTo(50);
    assertThat(a.isOwned(on(a, hero))).isTrue();
    assertThat(on(b, hero).gold).isEqualTo(0);
    assertThat(b.isOwned(on(b, hero))).isFalse();
    assertThat(network.connectionTo(a).ownedActors()).containsExactly(hero);
  }

  @Test
  void aHandoverMovesTheValueInOneTickAndTheOldOwnerHearsNoMore() {
    CoreHero copy = on(a, hero);

    server.setOwner(hero, network.connectionTo(b));
    network.tick();
    assertThat(on(b, hero).gold).isEqualTo(50);
    assertThat(on(a, hero)).isSameInstanceAs(copy);
    assertThat(copy.gold).isEqualTo(0);

    List<byte[]> sentToA = network.record(a);
    hero.gold = 60;
    network.settle();
    assertThat(on(b, hero).gold).isEqualTo(60);
    assertThat(sentToA).isEmpty();
  }

  @Test
  void aHandoverAndBackBetweenTicksLosesNothing() {
    server.setOwner(hero, network.connectionTo(b));
    server.setOwner(hero, network.connectionTo(a));
    network.settle();

    assertThat(on(a, hero).gold).isEqualTo(50);
    assertThat(on(b, hero).gold).isEqualTo(0);
  }

  @Test
  void anOwnedActorGoesWithItsConnectionAfterTheCallback() {
    List<Object> stillThere = new ArrayList<>();
    server.onDisconnection(connection -> stillThere.addAll(connection.ownedActors()));

    a.close();
    network.settle();

    assertThat(stillThere).containsExactly(hero);
    assertThat(b.all(CoreHero.class)).isEmpty();
  }

  @Test
  void aConnectionCanLeaveItsActorsBehind() {
    network.connectionTo(a).setKeepsActors(true);

    a.close();
    network.settle();

    assertThat(server.owner(hero)).isNull();
    assertThat(on(b, hero)).isNotNull();
  }
}
