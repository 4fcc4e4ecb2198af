package dev.statecast.internal.world;

/** What has gone over one connection, or over all of a world's. */
final class Tally {
  long bytesSent;
  long bytesReceived;
  long messagesSent;
  long messagesReceived;
  long receiveNanos;
  long sendNanos;

  void addTraffic(Tally other) {
    bytesSent += other.bytesSent;
    bytesReceived += other.bytesReceived;
    messagesSent += other.messagesSent;
    messagesReceived += other.messagesReceived;
  }
}
