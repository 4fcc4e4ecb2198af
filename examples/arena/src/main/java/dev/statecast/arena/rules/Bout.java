package dev.statecast.arena.rules;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.HashSet;
import java.util.Set;

/** The state of one room of the lobby: a short match of up to four. */
@Replicated
public class Bout {
  public static final String KIND = "bout";
  public static final int SEATS = 4;

  /** A player's word that it can start. */
  @ReplicatedEvent
  public record Ready() {}

  @ReplicatedProperty public int ready;
  @ReplicatedProperty public boolean started;

  /** Until it starts with those who have come, and then until it ends. */
  @ReplicatedProperty public int secondsLeft;

  /** The most knockouts. It is set as the room closes, and still reaches the players. */
  @ReplicatedProperty public int best = -1;

  // Only the server has these.
  public final Set<Object> readyPlayers = new HashSet<>();
  public double deadlineMillis;
}
