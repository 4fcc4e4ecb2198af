package dev.statecast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A set of actors, and the connections that see them. An actor may be in several channels, and a
 * peer has one replica of it for as long as it sees any of them. Only a world makes channels; do
 * not implement this.
 */
public interface Channel {
  /** Its name, which no other open channel of its world has. */
  String name();

  /** The type that it was created with, such as {@code "zone"}; empty by default. */
  String type();

  /** What the game has noted about it. A copy. It is not sent. */
  Map<String, String> metadata();

  /** Sets one entry of the metadata, or with null removes it. */
  void setMetadata(String key, @Nullable String value);

  /** The connection that owns it, or null if its world does. */
  @Nullable Connection owner();

  /**
   * Gives it to a connection, or with null back to its world. The owner may always subscribe, and
   * the channel is closed with it unless it {@linkplain Connection#setKeepsActors keeps its
   * actors}.
   */
  void setOwner(@Nullable Connection owner);

  /**
   * Adds an actor and its children, which also stay where they are. Adding a replica passes it on
   * to every subscriber but the one that it comes from.
   *
   * @throws IllegalArgumentException if the actor is not in the world, or has a parent
   */
  void add(Object actor);

  /**
   * Takes an actor and its children out, if they are in. They stay in the world.
   *
   * @throws IllegalArgumentException if the actor has a parent
   */
  void remove(Object actor);

  /** Whether the actor is in it, itself or through its parent. */
  boolean contains(Object actor);

  /** Its actors, children included, in no order. A copy. */
  List<Object> actors();

  /** Sends a connection the channel's changes in every frame. */
  void subscribe(Connection connection);

  /**
   * Sends a connection the channel, or changes its interval. The changes within an interval merge;
   * actors still enter and leave in the next frame.
   */
  void subscribe(Connection connection, int intervalMillis);

  /** Ends a subscription, if there is one. */
  void unsubscribe(Connection connection);

  /** The connections that subscribe, oldest first. A copy. */
  List<Connection> subscribers();

  /**
   * Sets its weight under a {@linkplain Connection#setBudget budget}, where channels go by priority
   * times waiting time. Above 0; the default is 1.
   */
  void setPriority(double priority);

  /**
   * Removes the channel. Its actors stay in the world, and its name is free. Safe to repeat.
   *
   * @throws IllegalStateException on the global channel
   */
  void close();

  /** Whether it has been removed. */
  boolean isClosed();
}
