package dev.statecast.prediction.internal.client;

import dev.statecast.spi.Link;
import org.jspecify.annotations.Nullable;

/** How far some steps have been sent on a stream, which need not repeat them while it lasts. */
final class StreamMark {
  private @Nullable Link link;
  private long sent;

  /** The first step that a message needs, if those up to {@code confirmed} have been run. */
  long firstNeeded(@Nullable Link over, long confirmed) {
    return Math.max(confirmed, over != null && over == link ? sent : 0) + 1;
  }

  void sent(Link over, long step) {
    link = over;
    sent = step;
  }

  void forget() {
    link = null;
  }
}
