package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SubscriptionRequestsTest extends TwoClients {
  private final Channel red = server.channel("red");
  private final Connection fromA = network.connection(a, server);

  @Test
  void theGameDecidesAndTheAnswerFollowsTheActors() {
    spawn("flag", red);
    server.onSubscriptionRequest((connection, channel) -> connection.equals(toA));

    CompletableFuture<List<String>> ofA =
        fromA.requestSubscription("red", 500).thenApply(granted -> granted ? names(a) : null);
    CompletableFuture<Boolean> ofB = network.connection(b, server).requestSubscription("red", 0);
    network.settle();

    assertThat(ofA.getNow(null)).containsExactly("flag");
    assertThat(ofB.getNow(null)).isFalse();
    assertThat(names(b)).isEmpty();
  }

  @Test
  void withoutADeciderOnlyTheOwnerIsLetIn() {
    assertThat(ask("red")).isFalse();
    assertThat(ask("no such channel")).isFalse();
    red.setOwner(toA);
    assertThat(ask("red")).isTrue();
  }

  @Test
  void aClientCancelsOnlyWhatItAskedFor() {
    server.onSubscriptionRequest((connection, channel) -> true);
    assertThat(ask("red")).isTrue();
    assertThat(ask("global")).isTrue();

    fromA.cancelSubscription("red");
    fromA.cancelSubscription("global");
    network.settle();

    assertThat(red.subscribers()).isEmpty();
    assertThat(server.global().subscribers()).contains(toA);
  }

  private Boolean ask(String channel) {
    CompletableFuture<Boolean> answer = fromA.requestSubscription(channel, 0);
    network.settle();
    return answer.getNow(null);
  }
}
