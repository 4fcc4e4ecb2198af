package dev.statecast.transport;

import java.util.Locale;

/** The URI schemes of this module. */
enum Scheme {
  TCP,
  TLS,
  WS,
  WSS,
  QUIC;

  boolean isEncrypted() {
    return this == TLS || this == WSS || this == QUIC;
  }

  boolean isWebSocket() {
    return this == WS || this == WSS;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
