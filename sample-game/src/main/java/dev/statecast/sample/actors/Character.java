package dev.statecast.sample.actors;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.prediction.Step;
import dev.statecast.sample.data.Body;
import dev.statecast.sample.data.Faction;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Looks;
import dev.statecast.sample.data.Spot;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A hero or a creature. Its pets are its children, as are the items that it holds. */
@SuppressWarnings("JavaLangClash") // It is the name that game engines use.
@Replicated
public class Character extends Pawn {
  public static final int MAX_MEMORISED = 4;

  @ReplicatedProperty public String name = "";
  @ReplicatedProperty public String race = "";
  @ReplicatedProperty public String profession = "";
  @ReplicatedProperty public String faction = "";
  @ReplicatedProperty public Looks looks = new Looks(Looks.Gender.FEMALE, 0, 0, 0);
  @ReplicatedProperty public Body body = new Body(Body.Build.PERSON, "ffffff", false, false);
  @ReplicatedProperty public Stance stance = Stance.WAITING;
  @ReplicatedProperty public @Nullable Character mount;
  @ReplicatedProperty public final Attribute health = new Attribute();
  @ReplicatedProperty public final Attribute energy = new Attribute();
  @ReplicatedProperty public final Attribute speed = new Attribute();

  /** Its guild's number, or 0. */
  @ReplicatedProperty public int team;

  /** Its party's number, or 0. */
  @ReplicatedProperty(save = false)
  public long party;

  @ReplicatedProperty(onChange = "levelChanged")
  public int level;

  @ReplicatedProperty(component = true)
  public final Map<ItemKind.Slot, Item> equipment = new EnumMap<>(ItemKind.Slot.class);

  @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY)
  public final List<Item> inventory = new ArrayList<>();

  /** Where its steps take it. Its owner needs this to predict them. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY, save = false)
  public @Nullable Spot goal;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public int gold;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public int experience;

  /** All but health, energy and speed. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final Map<String, Attribute> attributes = new LinkedHashMap<>();

  /** By faction. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final Map<String, Integer> ratings = new LinkedHashMap<>();

  /** The spells that it has learned. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final Set<String> spells = new LinkedHashSet<>();

  /** The spells that it can cast. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final List<String> memorised = new ArrayList<>();

  /** By spell, the frames until it can be cast again. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final Map<String, Integer> recharging = new LinkedHashMap<>();

  /** By spell. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final Map<String, Effect> effects = new LinkedHashMap<>();

  /** By quest. */
  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  public final Map<String, QuestEntry> questLog = new LinkedHashMap<>();

  /** As a property, it is saved with the character and follows it to another server. */
  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  public final Mind mind = new Mind();

  // What has no annotation stays on its own machine.
  public Spectator spectator = new Spectator() {};
  public Referee referee = new Referee() {};

  public boolean isAlive() {
    return health.value > 0;
  }

  public @Nullable Attribute attribute(String attribute) {
    return switch (attribute) {
      case "health" -> health;
      case "energy" -> energy;
      case "speed" -> speed;
      default -> attributes.get(attribute);
    };
  }

  /** An attribute's value, or 0 if the character lacks it. */
  public int valueOf(String attribute) {
    Attribute found = attribute(attribute);
    return found == null ? 0 : found.value;
  }

  public int rating(String withFaction) {
    return ratings.getOrDefault(withFaction, Faction.NEUTRAL);
  }

  public boolean isFriendOf(String withFaction) {
    return rating(withFaction) > Faction.FRIENDLY_ABOVE;
  }

  public int experienceForNextLevel() {
    return 100 * level;
  }

  public void setOut(Spot newGoal, Stance gait) {
    goal = newGoal;
    stance = gait;
  }

  public void halt(Stance newStance) {
    goal = null;
    stance = newStance;
  }

  /** One step, on the server and ahead of it on the owner. Pets get their owner's orders too. */
  @Predicted
  void act(Order order, Step step) {
    if (controller instanceof PlayerController player && order.click() > player.lastClick) {
      player.lastClick = order.click();
      Walking.send(this, order.goal(), step.world());
    }
    GameState state = step.world().find(GameNetIds.GAME_STATE, GameState.class);
    if (state != null && state.paused) {
      return;
    }
    if (isAlive()) {
      Walking.step(this, step);
    }
    if (step.number() % GameState.STEPS_PER_FRAME == 0) {
      Timers.countFrame(this);
    }
  }

  /** Lets those who see the character show a blow, or a spell. Missing one does no harm. */
  @Rpc(value = To.OBSERVERS, reliable = false)
  public void struck(@Nullable Character by, @Nullable String spell, int amount) {
    spectator.struck(this, by, spell, amount);
  }

  /** The caller is null for a server. An owner may call too, and is ignored. */
  @Rpc(To.AUTHORITY)
  public void hit(
      @Nullable Connection caller, @Nullable Character by, @Nullable String spell, int damage) {
    if (caller == null && by != null) {
      referee.hit(this, by, spell, damage);
    }
  }

  @Rpc(To.AUTHORITY)
  public void slew(@Nullable Connection caller, @Nullable Character victim) {
    if (caller == null && victim != null) {
      referee.reward(this, victim);
    }
  }

  void levelChanged(int previous) {
    if (previous > 0) {
      spectator.gainedLevel(this);
    }
  }
}
