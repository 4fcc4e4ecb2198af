package dev.statecast.internal.environment;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.TestSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
  private long clock = 500;
  private final Environment env =
      new Environment(TestSchema.of("").model(), Limits.defaults(), () -> clock);

  @Test
  void aClockThatIsSetBackGoesOnFromWhereItWas() {
    clock = 800;
    assertThat(env.readClock()).isEqualTo(300);
    clock = 100;
    assertThat(env.readClock()).isEqualTo(300);
    clock = 150;
    assertThat(env.readClock()).isEqualTo(350);
  }

  @Test
  void retriesPauseTwiceAsLongEachTimeUpToTheLongest() {
    RetryTimer timer = new RetryTimer(env, Duration.ofNanos(10), Duration.ofNanos(30));
    List<Long> tries = new ArrayList<>();
    for (env.nowNanos = 0; env.nowNanos < 100; env.nowNanos++) {
      if (timer.tryNow()) {
        tries.add(env.nowNanos);
      }
    }
    assertThat(tries).containsExactly(0L, 10L, 30L, 60L, 90L).inOrder();
    assertThat(timer.isDue()).isFalse();

    timer.reset();
    assertThat(timer.isDue()).isTrue();
  }

  @Test
  void aWarningIsDeliveredOnceAndOnlyAtTheEnd() {
    List<String> heard = new ArrayList<>();
    env.warnings.addListener(heard::add);
    env.warnings.add("a");
    env.warnings.add("a");
    assertThat(heard).isEmpty();

    env.warnings.deliver(env.failures);
    env.warnings.add("a");
    env.warnings.deliver(env.failures);

    assertThat(heard).containsExactly("a");
  }

  @Test
  void failuresThatNobodyHearsAreThrownTogether() {
    env.failures.add("first", new IllegalArgumentException("one"));
    env.failures.add("second", new IllegalArgumentException("two"));

    ReplicationException thrown = assertThrows(ReplicationException.class, env.failures::deliver);

    assertThat(thrown).hasMessageThat().isEqualTo("first: one");
    assertThat(thrown.getSuppressed()[0]).hasMessageThat().isEqualTo("second: two");
  }

  @Test
  void aCallbackTakesFailuresInPlaceOfTheTick() {
    List<String> heard = new ArrayList<>();
    env.failures.addCallback((client, failure) -> heard.add(failure.getMessage()));
    env.failures.add("a getter failed", new IllegalArgumentException("line\nbreak"));

    env.failures.deliver();

    assertThat(heard).containsExactly("a getter failed: line break");
  }
}
