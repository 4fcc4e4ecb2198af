package dev.statecast.internal.jfr;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.WorldCounters;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TickRecorderTest {
  private static final String TICK = "dev.statecast.Tick";

  @TempDir Path folder;

  private Map<String, Long> totals = totalsAfter(1);
  private final WorldCounters counters =
      (WorldCounters)
          Proxy.newProxyInstance(
              WorldCounters.class.getClassLoader(),
              new Class<?>[] {WorldCounters.class},
              (proxy, getter, arguments) -> totals.get(getter.getName()));

  @Test
  void anEventHoldsWhatTheCountersGainedInItsTick() throws IOException {
    List<RecordedEvent> events;
    try (Recording recording = new Recording()) {
      recording.enable(TICK);
      recording.start();
      Runnable end = TickRecorder.startTick(7, counters);
      totals = totalsAfter(11);
      end.run();
      recording.stop();
      recording.dump(folder.resolve("ticks.jfr"));
      events = RecordingFile.readAllEvents(folder.resolve("ticks.jfr"));
    }

    assertThat(events).hasSize(1);
    RecordedEvent event = events.get(0);
    assertThat(event.getInt("connectionId")).isEqualTo(7);
    assertThat(event.getDuration("receive").toNanos()).isEqualTo(10);
    assertThat(event.getDuration("diff").toNanos()).isEqualTo(20);
    assertThat(event.getDuration("send").toNanos()).isEqualTo(30);
    assertThat(event.getLong("bytesReceived")).isEqualTo(40);
    assertThat(event.getLong("bytesSent")).isEqualTo(50);
  }

  private static Map<String, Long> totalsAfter(long steps) {
    return Map.of(
        "receiveNanos",
        steps,
        "diffNanos",
        2 * steps,
        "sendNanos",
        3 * steps,
        "bytesReceived",
        4 * steps,
        "bytesSent",
        5 * steps);
  }
}
