package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.ClusterPlan;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Events and RPCs between two builds of one game. */
class CallVersionsTest {
  static final String OLD =
      """
      @Replicated class Hero {
        @Rpc(value = To.AUTHORITY, anyone = true) String buy(int count) { return "old " + count; }
        @Rpc(value = To.AUTHORITY, anyone = true) int beg() { return 1; }
      }
      @ReplicatedEvent record Chat(String text, int volume) { Chat() { this("old", 3); } }
      """;
  static final String NEW =
      """
      @Replicated(formerly = "Hero") class Knight {
        @Rpc(value = To.AUTHORITY, anyone = true, formerly = "buy")
        String acquire(long count, String coupon) { return "new " + count + " " + coupon; }
        @Rpc(value = To.AUTHORITY, anyone = true) int bow() { return 2; }
      }
      @ReplicatedEvent(formerly = "Chat") record Say(@Formerly("text") String line, boolean bold) { Say() { this("new", true); } }
      @ReplicatedEvent record Alarm() {}
      """;

  @TempDir static Path folder;
  private static Version old;
  private static Version next;

  private final List<String> warnings = new ArrayList<>();
  private final List<String> events = new ArrayList<>();
  private TestNetwork network;
  private World client;

  @BeforeAll
  static void compile() throws IOException {
    old = Version.first(OLD, folder);
    next = old.next(NEW);
    next.compiled().changes().assertCompatible();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void anOldClientTalksToANewServer() throws Exception {
    play(next, "Knight", old);
    assertThat(ask("buy", 5)).isEqualTo("new 5 null");
    assertThat(ask("beg")).isEqualTo("Hero.beg failed: the peer's schema lacks it");

    client.on(old.make("Chat").getClass(), (from, event) -> events.add(event.toString()));
    network.server().sendToAll(next.make("Alarm"));
    network.server().sendToAll(next.make("Say"));
    network.settle();
    assertThat(events).containsExactly("Chat[text=new, volume=0]");
    assertThat(client.droppedCalls()).isEqualTo(1);
    assertThat(warnings.toString()).containsMatch("Hero.beg.*Alarm");
  }

  @Test
  void aNewClientTalksToAnOldServer() throws Exception {
    play(old, "Hero", next);
    assertThat(ask("acquire", 5L, "free")).isEqualTo("old 5");
    assertThat(ask("bow")).isEqualTo("Knight.bow failed: the peer's schema lacks it");

    client.on(next.make("Say").getClass(), (from, event) -> events.add(event.toString()));
    network.server().sendToAll(old.make("Chat"));
    network.settle();
    assertThat(events).containsExactly("Say[line=old, bold=false]");
    assertThat(network.server().refusedCalls()).isEqualTo(0);
  }

  @Test
  void aCallThatAClusterLacksDoesNotHoldUpTheNext() throws Exception {
    network = new TestNetwork(old.schema(), WorldOptions.defaults().withConnectionId(1));
    World server = network.server();
    server.onWarning(warnings::add);
    server.join(
        ClusterPlan.withSecret("sixteen or more letters").withServer(1, network.address(server)));
    network.tick();
    server.spawn(old.make("Hero"));
    client = network.addClient(next.schema(), WorldOptions.defaults());
    network.settle();

    assertThat(ask("bow")).isEqualTo("Knight.bow failed: the peer's schema lacks it");
    assertThat(ask("acquire", 5L, "free")).isEqualTo("old 5");
  }

  private void play(Version ofServer, String actorClass, Version ofClient) throws Exception {
    network = new TestNetwork(ofServer.schema());
    client = network.addClient(ofClient.schema(), WorldOptions.defaults());
    client.onWarning(warnings::add);
    network.server().onWarning(warnings::add);
    network.server().spawn(ofServer.make(actorClass));
    network.settle();
  }

  /** Calls a stub on the client's one replica, and returns the result or the failure's message. */
  private Object ask(String method, Object... arguments) throws Exception {
    Object replica = client.all(Object.class).get(0);
    Class<?> stubs =
        replica.getClass().getClassLoader().loadClass(replica.getClass().getName() + "Rpc");
    Method stub =
        Arrays.stream(stubs.getMethods())
            .filter(each -> each.getName().equals(method))
            .findFirst()
            .orElseThrow();
    List<Object> all = new ArrayList<>(List.of(client, replica));
    all.addAll(List.of(arguments));
    CompletableFuture<?> answer = (CompletableFuture<?>) stub.invoke(null, all.toArray());
    network.settle();
    return answer
        .<Object>handle((result, failure) -> failure == null ? result : failure.getMessage())
        .getNow("no answer");
  }
}
