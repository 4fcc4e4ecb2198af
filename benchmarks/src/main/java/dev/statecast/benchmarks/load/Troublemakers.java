package dev.statecast.benchmarks.load;

import com.google.protobuf.CodedOutputStream;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.benchmarks.GameSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bots that stall, those that flood, and the logins that come and go. Each comes back. */
final class Troublemakers {
  static final int STALLED = 50;
  static final int FLOODING = 50;

  /** Twice what the server allows. */
  private static final int EVENTS_PER_FRAME =
      2 * Limits.defaults().maxClientMessagesPerSecond() / Plan.FRAMES_PER_SECOND;

  private static final int VISIT_FRAMES = Plan.FRAMES_PER_SECOND;
  private static final int FIVE_MINUTES = 300 * Plan.FRAMES_PER_SECOND;

  private final IntFunction<Bot> dial;
  private final List<Bot> bots = new ArrayList<>();
  private final Deque<Bot> visitors = new ArrayDeque<>();
  private final byte[] flood = floodFrame();
  private long startNanos;
  private int visits;

  Troublemakers(IntFunction<Bot> dial) {
    this.dial = dial;
    for (int number = 0; number < STALLED + FLOODING; number++) {
      bots.add(dial.apply(number));
    }
  }

  /** Before the run begins they only log in. */
  void tick(boolean running) {
    for (int i = 0; i < bots.size(); i++) {
      Bot bot = bots.get(i);
      if (bot.link.closeReason() != null) {
        bot.world.close();
        bots.set(i, dial.apply(i));
      } else if (!running || bot.connection.state() == Connection.State.CONNECTING) {
        bot.tick();
      } else if (i >= STALLED) {
        bot.link.send(flood, 0, flood.length);
      }
    }
    if (running) {
      visit();
    }
  }

  /** By the clock, since this process may run fewer frames than the server. */
  private void visit() {
    startNanos = startNanos == 0 ? System.nanoTime() : startNanos;
    long frame = (System.nanoTime() - startNanos) / Plan.FRAME_NANOS;
    while (visits < frame * Plan.VISITS / FIVE_MINUTES) {
      visitors.add(dial.apply(Plan.BOTS + visits++));
    }
    visitors.forEach(Bot::tick);
    while (visitors.size() > Plan.VISITS * VISIT_FRAMES / FIVE_MINUTES) {
      visitors.remove().world.close();
    }
  }

  /** Written once, so that the flood costs the server more than the bots. */
  private static byte[] floodFrame() {
    Matcher noise = Pattern.compile("event Noise = (\\d+)").matcher(GameSchema.get().description());
    if (!noise.find()) {
      throw new IllegalStateException("the schema has no event Noise");
    }
    byte[] call = {2 << 3, Byte.parseByte(noise.group(1)), 5 << 3 | 2, 4, 1 << 3 | 2, 2, 'h', 'i'};
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(frame);
    try {
      out.writeUInt64(1, 1);
      for (int i = 0; i < EVENTS_PER_FRAME; i++) {
        out.writeByteArray(3, call);
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return frame.toByteArray();
  }
}
