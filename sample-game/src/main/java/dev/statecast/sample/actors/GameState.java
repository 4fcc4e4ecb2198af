package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Quest;
import dev.statecast.sample.data.Spell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What all players share. Every world finds it under {@code GameNetIds.GAME_STATE}. */
@Replicated(netId = 1)
public class GameState {
  public static final int FRAMES_PER_SECOND = 20;
  public static final Duration FRAME_TIME = Duration.ofSeconds(1).dividedBy(FRAMES_PER_SECOND);

  /** The rules run once in a frame. Characters move in steps, so that a click shows at once. */
  public static final int STEPS_PER_FRAME = 3;

  public static final int STEPS_PER_SECOND = STEPS_PER_FRAME * FRAMES_PER_SECOND;

  @ReplicatedProperty public long frame;

  /** Steps go on for as long as a world ticks. While this is set, nothing moves in them. */
  @ReplicatedProperty public boolean paused;

  /** Who is online. */
  @ReplicatedProperty public final List<Presence> players = new ArrayList<>();

  // The templates that this server lets a player choose from.
  @ReplicatedProperty public final Map<String, Spell> spells = new LinkedHashMap<>();
  @ReplicatedProperty public final Map<String, ItemKind> wares = new LinkedHashMap<>();
  @ReplicatedProperty public final Map<String, Quest> quests = new LinkedHashMap<>();

  public static int frames(int seconds) {
    return seconds * FRAMES_PER_SECOND;
  }

  public List<Presence> playersIn(String zone) {
    return players.stream().filter(player -> player.zone().equals(Names.key(zone))).toList();
  }

  /** The player of this name in any letter case, if online. */
  public Optional<Presence> player(String name) {
    return players.stream().filter(player -> player.name().equalsIgnoreCase(name)).findFirst();
  }
}
