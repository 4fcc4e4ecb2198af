package dev.statecast.internal.net;

/** What has gone over one connection, or over all of a world's. */
public final class TrafficCounters {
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
