package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A peer replays frames that are well formed, but that it has no right to send. */
class ForgedFramesTest extends TwoClients {
  @Test
  void anHonestClientHoldsBackWhatIsNotAccepted() {
    List<String> warnings = new ArrayList<>();
    a.onWarning(warnings::add);
    a.spawn(InterestUnit.named("avatar"));
    network.settle();
    assertThat(names(server)).isEmpty();
    assertThat(String.join("\n", warnings)).contains("World.accept");

    server.accept(InterestUnit.class);
    network.settle();
    assertThat(names(server)).containsExactly("avatar");
  }

  @Test
  void aClassThatIsNotAcceptedCannotBeSpawned() {
    server.accept(InterestProp.class);
    byte[] spawn;
    try (TestNetwork lenient = new TestNetwork(GameSchema.get(), 1)) {
      lenient.server().accept(InterestUnit.class);
      lenient.settle();
      spawn = frameTo(lenient, lenient.server(), () -> lenient.client(0).spawn(new InterestUnit()));
    }

    replay(a, spawn);

    assertThat(toA.closeReason()).contains("does not accept");
    assertThat(names(server)).isEmpty();
  }

  @Test
  void anothersNetIdRangeCannotBeUsed() {
    server.accept(InterestUnit.class);
    network.settle();
    InterestUnit avatar = InterestUnit.named("avatar");
    byte[] spawn = frameTo(network, server, () -> b.spawn(avatar));
    b.despawn(avatar);
    network.settle();

    replay(a, spawn);

    assertThat(toA.closeReason()).contains("is not in the range of connection");
    assertThat(names(server)).isEmpty();
  }

  @Test
  void anothersActorCannotBeWrittenOrDespawned() {
    server.accept(InterestUnit.class);
    InterestUnit avatar = InterestUnit.named("avatar");
    int id = b.spawn(avatar);
    network.settle();
    byte[] write = frameTo(network, server, () -> avatar.health = 1);
    byte[] leave = frameTo(network, server, () -> b.global().remove(avatar));
    avatar.health = 2;
    b.global().add(avatar);
    network.settle();

    replay(a, write);
    replay(a, leave);

    assertThat(server.find(id, InterestUnit.class).health).isEqualTo(2);
  }

  @Test
  void anOwnerCannotWriteItsActorNorAFormerBorrower() {
    InterestUnit cart = spawn("cart");
    server.setOwner(cart, toA);
    server.handOver(cart, toA);
    network.settle();
    byte[] write = frameTo(network, server, () -> on(a, cart).health = 99);
    server.recall(cart);
    network.settle();
    cart.health = 1;
    network.settle();

    replay(a, write);

    assertThat(cart.health).isEqualTo(1);
    assertThat(on(b, cart).health).isEqualTo(1);
  }

  @Test
  void anothersLoanCannotBeWrittenOrReturned() {
    InterestUnit cart = spawn("cart");
    server.handOver(cart, toB);
    network.settle();
    InterestUnit copy = on(b, cart);
    byte[] giveBack =
        frameTo(
            network,
            server,
            () -> {
              copy.health = 99;
              b.handOver(copy, network.connection(b, server));
            });
    cart.health = 1;
    server.handOver(cart, toB);
    network.settle();

    replay(a, giveBack);

    assertThat(server.isMine(cart)).isFalse();
    assertThat(cart.health).isEqualTo(1);
  }

  @Test
  void aCycleOfParentsClosesTheConnection() {
    server.accept(InterestUnit.class);
    InterestUnit hen = InterestUnit.named("hen");
    InterestUnit egg = InterestUnit.named("egg");
    a.spawn(hen);
    a.spawn(egg);
    network.settle();
    byte[] eggUnderHen = frameTo(network, server, () -> a.setParent(egg, hen));
    a.setParent(egg, null);
    a.setParent(hen, egg);
    network.settle();

    replay(a, eggUnderHen);

    assertThat(toA.closeReason()).contains("its own ancestor");
    assertThat(names(server)).isEmpty();
  }

  /** The first frame that a change causes. */
  private static byte[] frameTo(TestNetwork network, World receiver, Runnable change) {
    List<byte[]> frames = network.record(receiver);
    change.run();
    network.settle();
    return frames.get(0);
  }

  private void replay(World sender, byte[] frame) {
    network.inject(sender, server, frame);
    network.settle();
  }
}
