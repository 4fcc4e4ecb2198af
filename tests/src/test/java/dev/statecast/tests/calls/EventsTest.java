package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventsTest extends Party {

  @Test
  void anEventGoesToOneConnectionToAllOrToAllButOne() {
    List<String> first = notesOf(owner);
    List<String> second = notesOf(other);
    server.send(to(owner), note("one"));
    server.sendToAll(note("all"));
    server.sendToAllBut(to(owner), note("rest"));
    network.settle();
    assertThat(first).containsExactly("one", "all").inOrder();
    assertThat(second).containsExactly("all", "rest").inOrder();
  }

  @Test
  void anEventGoesToThoseWhoSubscribeToAChannelWhenItIsSent() {
    List<String> first = notesOf(owner);
    List<String> second = notesOf(other);
    Channel team = server.channel("team");
    team.subscribe(to(owner), 5000);
    server.send(team, note("early"));
    team.subscribe(to(other));
    server.send(team, note("both"));
    server.sendToAllBut(to(owner), team, note("rest"));
    network.tick();
    assertThat(first).containsExactly("early", "both").inOrder();
    assertThat(second).containsExactly("both", "rest").inOrder();
  }

  @Test
  void theServerLearnsTheSenderAndPassesNothingOn() {
    List<String> bystander = notesOf(owner);
    List<Object> got = new ArrayList<>();
    server.on(Caller.Note.class, (from, note) -> got.addAll(List.of(from, note)));
    other.sendToServer(new Caller.Note("hi", seen));
    network.settle();
    assertThat(got).containsExactly(to(other), new Caller.Note("hi", hero)).inOrder();
    assertThat(bystander).isEmpty();
  }

  @Test
  void aReliableEventWaitsForTheHandshake() {
    List<String> texts = notesOf(server);
    network.addClient().sendToServer(note("first words"));
    network.settle();
    assertThat(texts).containsExactly("first words");
  }

  @Test
  void anEventThatWasSentArrivesBeforeTheClose() {
    List<String> texts = notesOf(owner);
    server.send(to(owner), note("farewell"));
    server.send();
    to(owner).close("done");
    network.settle();
    assertThat(texts).containsExactly("farewell");
    assertThat(owner.connections()).isEmpty();
  }

  @Test
  void anEventWithNoHandlerIsRefusedAndTheConnectionStays() {
    other.sendToServer(note("unasked"));
    network.settle();
    assertThat(refused)
        .containsExactly(other.connectionId() + " the event Note, which has no handler here");
    assertThat(server.refusedCalls()).isEqualTo(1);
    assertThat(to(other).refusedCalls()).isEqualTo(1);
    assertThat(to(owner).refusedCalls()).isEqualTo(0);
  }

  @Test
  void aHandlerThatThrowsClosesTheSenderAfterTheOthersHaveRun() {
    server.on(
        Caller.Note.class,
        (from, note) -> {
          throw new IllegalStateException("broken");
        });
    List<String> texts = notesOf(server);
    owner.sendToServer(note("a"));
    owner.sendToServer(note("b"));
    owner.tick();
    assertThat(assertThrows(ReplicationException.class, server::tick))
        .hasMessageThat()
        .containsMatch("handler of Note.*broken");
    assertThat(texts).containsExactly("a");
    assertThat(server.connections()).containsExactly(to(other));
  }

  @Test
  void aHandlerThatClosesTheSenderHearsNoMoreOfIt() {
    List<String> texts = notesOf(server);
    server.on(Caller.Note.class, (from, note) -> from.close("cheat"));
    owner.sendToServer(note("a"));
    owner.sendToServer(note("b"));
    network.settle();
    assertThat(texts).containsExactly("a");
  }

  @Test
  void whatCannotBeSentIsAnExceptionAtOnce() {
    record Unmarked() {}
    assertThat(assertThrows(IllegalArgumentException.class, () -> server.sendToAll(new Unmarked())))
        .hasMessageThat()
        .contains("@ReplicatedEvent");
    Caller.Note huge = note("x".repeat(Limits.defaults().maxStringBytes() + 1));
    assertThat(assertThrows(IllegalArgumentException.class, () -> server.sendToAll(huge)))
        .hasMessageThat()
        .containsMatch("Note.*maxStringBytes");
  }

  @Test
  void anEventWithNobodyToGoToIsCounted() {
    Connection gone = to(other);
    gone.close("bye");
    server.send(gone, note("late"));
    server.sendToServer(note("nobody above"));
    network.settle();
    assertThat(server.droppedCalls()).isEqualTo(2);
  }
}
