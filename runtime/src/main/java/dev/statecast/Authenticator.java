package dev.statecast;

import java.util.concurrent.CompletionStage;

/** Decides who may join a world. */
@FunctionalInterface
public interface Authenticator {
  /**
   * Checks the token of a peer that has dialled in. It is called inside a tick and must not block;
   * the result may complete on any thread, within {@link Limits#handshakeTimeout}. An exception
   * refuses the peer, and is reported as a warning.
   *
   * @param token what the peer gave {@link World#connect(String, String)}, or empty
   */
  CompletionStage<Login> check(Connection connection, String token);
}
