package dev.statecast.prediction.internal.peer;

import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;

/** Two groups that have lost each other must not both go on, so both ask this which one may. */
final class Quorum {
  private Quorum() {}

  /** Whether players who have lost the host are enough to replace it. One player is no group. */
  static boolean isMetBy(Collection<Seat> group, Roster roster) {
    Set<Seat> players = new HashSet<>(roster.staying());
    players.addAll(group);
    int majority = 2 * group.size() - players.size();
    boolean hasOldestGuest =
        players.stream()
            .filter(seat -> seat.serial != roster.hostSerial)
            .min(Comparator.comparingInt(seat -> seat.serial))
            .filter(group::contains)
            .isPresent();
    return group.size() > 1 && (majority > 0 || (majority == 0 && hasOldestGuest));
  }
}
