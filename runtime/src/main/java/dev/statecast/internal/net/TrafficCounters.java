package dev.statecast.internal.net;

import dev.statecast.Counters;
import java.util.function.ToLongFunction;

/** What has gone over one connection, or over all of a world's. */
public final class TrafficCounters {
  /** Counters whose traffic is a sum over some links. */
  public interface Totals extends Counters {
    long total(ToLongFunction<TrafficCounters> counter);

    @Override
    default long bytesSent() {
      return total(traffic -> traffic.bytesSent);
    }

    @Override
    default long bytesReceived() {
      return total(traffic -> traffic.bytesReceived);
    }

    @Override
    default long messagesSent() {
      return total(traffic -> traffic.messagesSent);
    }

    @Override
    default long messagesReceived() {
      return total(traffic -> traffic.messagesReceived);
    }
  }

  public long bytesSent;
  public long bytesReceived;
  public long messagesSent;
  public long messagesReceived;
  public long receiveNanos;
  public long sendNanos;

  public void addTraffic(TrafficCounters other) {
    bytesSent += other.bytesSent;
    bytesReceived += other.bytesReceived;
    messagesSent += other.messagesSent;
    messagesReceived += other.messagesReceived;
  }
}
