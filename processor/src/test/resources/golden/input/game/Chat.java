package game;

import dev.statecast.annotations.ReplicatedEvent;
import java.util.List;

@ReplicatedEvent(reliable = false)
public record Chat(String text, List<Actor> mentions) {}
