package dev.statecast;

import java.util.function.ToDoubleFunction;

/**
 * Shows the replicas of one class a little in the past, so that they move smoothly between frames
 * that arrive unevenly. It never writes to an actor, and never guesses beyond the newest frame.
 * Only a world makes these; do not implement this.
 *
 * @param <T> the class or interface of the actors
 */
public interface Interpolation<T> {
  /**
   * One number of each actor.
   *
   * @param <T> the class or interface of the actors
   */
  interface Track<T> {
    /** The value to draw now. For anything but a replica, it is the actor's present value. */
    double get(T actor);
  }

  /** Follows a number that changes in a straight line. */
  Track<T> linear(ToDoubleFunction<? super T> property);

  /**
   * Follows a coordinate. A step longer than {@code teleportDistance} is a teleport: all of the
   * actor's tracks jump then, and none slides.
   */
  Track<T> linear(ToDoubleFunction<? super T> property, double teleportDistance);

  /** Follows an angle in radians, the short way round. */
  Track<T> radians(ToDoubleFunction<? super T> property);

  /** Follows an angle in degrees, the short way round. */
  Track<T> degrees(ToDoubleFunction<? super T> property);

  /** Takes each change of a number, such as a count of respawns, for a teleport. */
  void teleportOnChange(ToDoubleFunction<? super T> property);
}
