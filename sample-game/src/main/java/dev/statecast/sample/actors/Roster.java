package dev.statecast.sample.actors;

import dev.statecast.annotations.ReplicatedEvent;
import java.util.List;
import java.util.Map;

/**
 * What one server tells the others of itself.
 *
 * @param dwellers by camp, how many of its creatures the server has
 */
@ReplicatedEvent
public record Roster(List<Presence> players, Map<Integer, Integer> dwellers) {}
