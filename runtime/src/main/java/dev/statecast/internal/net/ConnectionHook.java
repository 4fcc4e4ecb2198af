package dev.statecast.internal.net;

import dev.statecast.Login;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Extends the handshake and the end of connections. The methods are in the order that they run. */
public interface ConnectionHook {
  /** Adds fields to the hello of a connection that this world has dialled. */
  default void writeHello(Peer peer, HandshakeMessage hello) {}

  /** Sees a hello before its login is checked, and may close the connection. */
  default void readHello(Peer peer, HandshakeMessage hello) {}

  /** The verdict on a hello, or null to leave that to the game's authenticator. */
  default @Nullable CompletableFuture<Login> admit(Peer peer, HandshakeMessage hello) {
    return null;
  }

  default void writeWelcome(Peer peer, HandshakeMessage welcome) {}

  /** May close the connection. */
  default void readWelcome(Peer peer, HandshakeMessage welcome) {}

  /** The handshake is done. Returns whether to keep that from {@code World.onConnection}. */
  default boolean hidesOpening(Peer peer) {
    return false;
  }

  default void filterChanged(Peer peer) {}

  /** It has been given a budget, and had none. */
  default void budgeted(Peer peer) {}

  /** A handshake message or a goodbye has come over an open connection that this world dialled. */
  default void readLater(Peer peer, HandshakeMessage message) {}

  /** The game, or a failure of its code, is closing an open connection for good. */
  default void dismissing(Peer peer, String reason) {}

  /** The connection has closed. What it owns and the replicas that it sent are still there. */
  default void closed(Peer peer) {}

  /** Whether the game must not yet hear that it has closed. If so, call {@code letGo} later. */
  default boolean delaysEnd(Peer peer) {
    return false;
  }

  /** Returns whether to keep its end from the game's callbacks. */
  default boolean hidesEnd(Peer peer) {
    return false;
  }

  /** The game is about to hear that a connection has ended. */
  default void announcingEnd(Peer connection) {}

  /** The game has heard of its end, and what it owns is about to go. */
  default void released(Peer peer) {}
}
