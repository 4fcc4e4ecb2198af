package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.calls.Futures.resultOf;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A call may name a component in the tick in which a property gains it. */
class NewComponentsTest extends Party {
  @Replicated
  static class CallKennel {
    @ReplicatedProperty(component = true)
    final List<Caller> dogs = new ArrayList<>();

    @Rpc(value = To.AUTHORITY, anyone = true)
    Caller breed() {
      dogs.add(new Caller());
      return dogs.get(dogs.size() - 1);
    }
  }

  private final CallKennel kennel = new CallKennel();
  private final CallKennel copy;

  NewComponentsTest() {
    int id = server.spawn(kennel);
    network.settle();
    copy = other.find(id, CallKennel.class);
  }

  @Test
  void asItsActorInAnEventAndAsAResult() {
    List<Caller> named = new ArrayList<>();
    other.on(Caller.Note.class, (from, note) -> named.add(note.about()));
    CallerRpc.shout(server, kennel.breed(), "woof");
    server.send(to(other), new Caller.Note("born", kennel.breed()));
    CompletableFuture<Caller> bred = CallKennelRpc.breed(other, copy);
    network.settle();

    assertThat(copy.dogs.get(0).heard).containsExactly("shout woof at 0");
    assertThat(named).containsExactly(copy.dogs.get(1));
    assertThat(resultOf(bred)).isSameInstanceAs(copy.dogs.get(2));
    network.assertConverged();
  }

  @Test
  void andAnotherThatIsBetweenTwoHoldersLivesOn() {
    CallKennel next = new CallKennel();
    server.spawn(next);
    Caller stray = kennel.breed();
    network.settle();
    int id = server.netId(stray);

    kennel.dogs.remove(stray);
    CallerRpc.shout(server, kennel.breed(), "woof");
    next.dogs.add(stray);
    network.settle();

    assertThat(server.netId(stray)).isEqualTo(id);
    assertThat(server.parent(stray)).isSameInstanceAs(next);
  }
}
