package dev.statecast.internal.call;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.TestCores;
import dev.statecast.TestCores.Chat;
import dev.statecast.internal.tick.Core;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventsTest {
  private final TestCores cores =
      new TestCores(Limits.defaults().withMaxCallsPerClientFrame(2).withMaxClientFrameBytes(4096));
  private final Core client = cores.join();
  private final List<String> heard = new ArrayList<>();

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void aBurstIsSpreadOverFramesWithinTheServersLimit() {
    cores.server.events.on(Chat.class, (from, chat) -> heard.add(chat.text()));
    List.of("a", "b", "c", "d", "e").forEach(text -> client.events.sendToServer(new Chat(text)));
    cores.tick(10);
    cores.tick(10);
    assertThat(heard).containsExactly("a", "b").inOrder();
    cores.settle();
    assertThat(heard).containsExactly("a", "b", "c", "d", "e").inOrder();
  }

  @Test
  void anEventThatTheServerWouldNotTakeThrowsAtItsSender() {
    Chat huge = new Chat("x".repeat(4096));
    assertThat(assertThrows(IllegalArgumentException.class, () -> client.events.sendToServer(huge)))
        .hasMessageThat()
        .startsWith("cannot send Chat: its 4107 bytes are past the 3968");
    cores.settle();
    assertThat(TestCores.peerOf(client).isOpen()).isTrue();
  }

  @Test
  void anEventWithNoHandlerIsRefused() {
    cores.server.callbacks.refusedCalls.add((from, what) -> heard.add(what));
    client.events.sendToServer(new Chat("hi"));
    cores.settle();
    assertThat(heard).containsExactly("the event Chat, which has no handler here");
  }

  @Test
  void nothingMoreIsHeardOfAClientThatAHandlerCloses() {
    cores.server.events.on(
        Chat.class,
        (from, chat) -> {
          heard.add(chat.text());
          from.close("cheating");
        });
    client.events.sendToServer(new Chat("first"));
    client.events.sendToServer(new Chat("second"));
    cores.settle();
    assertThat(heard).containsExactly("first");
  }
}
