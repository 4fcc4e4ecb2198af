package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandOverTest extends TwoClients {
  private final InterestUnit cart = spawn("cart");
  private final Connection fromA = network.connection(a, server);

  @Test
  void thereAndBackUnderOneNetIdWithNeverTwoWriters() {
    cart.weapon = InterestUnit.named("wheel");
    cart.secret = "cargo";
    cart.plan = "route";
    frame();
    List<String> onB = lifecycle(b);
    List<byte[]> bytesToA = network.record(a);
    InterestUnit copy = on(a, cart);

    server.handOver(cart, toA);
    assertThat(server.isMine(cart)).isFalse();
    frame();
    assertThat(a.isMine(copy)).isTrue();
    assertThat(copy.secret).isEqualTo("cargo");
    copy.weapon.health = 5;
    network.settle();
    network.assertConverged();
    assertThat(on(b, cart).weapon.health).isEqualTo(5);

    copy.health = 9;
    a.handOver(copy, fromA);
    assertThat(a.isMine(copy) || server.isMine(cart)).isFalse();
    network.settle();

    assertThat(server.isMine(cart.weapon)).isTrue();
    assertThat(cart.health).isEqualTo(9);
    assertThat(cart.plan).isEqualTo("route");
    assertThat(on(a, cart)).isSameInstanceAs(copy);
    assertThat(copy.secret).isNull();
    assertThat(text(bytesToA)).doesNotContain("route");
    assertThat(onB).isEmpty();
  }

  @Test
  void aRecallBringsTheLastValuesAndBothSidesHearOfIt() {
    List<String> log = new ArrayList<>();
    a.onHandOver(InterestUnit.class, unit -> log.add("a " + a.isMine(unit)));
    server.onHandOver(InterestUnit.class, unit -> log.add("server " + server.isMine(unit)));
    InterestUnit copy = lend();

    copy.health = 3;
    server.recall(cart);
    network.settle();

    assertThat(cart.health).isEqualTo(3);
    assertThat(log).containsExactly("a true", "a false", "server true").inOrder();
  }

  @Test
  void aBorrowerThatDropsLosesIt() {
    lend().marks.add(4);
    network.settle();
    network.cut(a);
    network.settle();

    assertThat(server.isMine(cart)).isTrue();
    assertThat(on(b, cart).marks).containsExactly(4);
    assertThat(names(a)).isEmpty();
  }

  @Test
  void nothingIsLentToAConnectionThatHasClosed() {
    toA.close("gone");

    assertThrows(IllegalStateException.class, () -> server.handOver(cart, toA));

    assertThat(server.isMine(cart)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eitherSideMayDespawnIt(boolean byTheBorrower) {
    List<String> onB = lifecycle(b);
    InterestUnit copy = lend();

    assertThat(byTheBorrower ? a.despawn(copy) : server.despawn(cart)).isTrue();
    network.settle();

    assertThat(names(server)).isEmpty();
    assertThat(names(a)).isEmpty();
    assertThat(onB).containsExactly("cart came", "cart DESTROYED");
  }

  @Test
  void itGoesOnlyBackToTheLender() {
    network.link(b, a);
    InterestUnit copy = lend();

    assertThrows(IllegalArgumentException.class, () -> a.handOver(copy, network.connection(a, b)));
    assertThrows(IllegalArgumentException.class, () -> server.handOver(cart, toB));
  }

  @Test
  void asAReplicaItDropsReferencesToWhatHasGone() {
    cart.target = spawn("gone");
    server.despawn(cart.target);

    lend();

    assertThat(cart.target).isNull();
  }

  @Test
  void aServerOnlyComponentStaysHomeOrTheLoanIsRefused() {
    InterestUnit alarm = new InterestUnit.Trigger();
    cart.weapon = alarm;
    assertThrows(IllegalArgumentException.class, this::lend);

    cart.weapon = null;
    cart.brain = alarm;
    lend();
    server.recall(cart);
    network.settle();

    assertThat(server.children(cart)).containsExactly(alarm);
  }

  @Test
  void aClientCanHandItsOwnActorToTheServer() {
    InterestUnit ball = InterestUnit.named("ball");
    a.spawn(ball, a.channel("unsent"));
    assertThrows(IllegalArgumentException.class, () -> a.handOver(ball, fromA));
    server.accept(InterestUnit.class);
    network.settle();

    a.handOver(ball, fromA);
    network.settle();
    server.find(a.netId(ball), InterestUnit.class).health = 6;
    a.recall(ball);
    network.settle();

    assertThat(a.isMine(ball)).isTrue();
    assertThat(ball.health).isEqualTo(6);
    assertThat(names(server)).containsExactly("cart");
  }

  @Test
  void aBorrowerCannotTakeAnotherActorAsAComponent() {
    InterestUnit victim = spawn("victim");
    victim.secret = "password";
    server.setOwner(victim, toB);
    server.setOwner(cart, toA);
    cart.bag.add(InterestUnit.named("wheel"));
    List<byte[]> bytesToA = network.record(a);
    InterestUnit copy = lend();

    copy.weapon = on(a, victim);
    copy.bag.add(copy.weapon);
    a.handOver(copy, fromA);
    network.settle();

    assertThat(server.owner(victim)).isEqualTo(toB);
    assertThat(text(bytesToA)).doesNotContain("password");
    assertThat(cart.weapon).isNull();
    assertThat(cart.bag.get(0).name).isEqualTo("wheel");
  }

  private InterestUnit lend() {
    server.handOver(cart, toA);
    network.settle();
    return on(a, cart);
  }
}
