package game;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** Has a property and an RPC of each kind, declared out of alphabetical order. */
@Replicated
public final class Hero extends Actor {
  @ReplicatedProperty(onChange = "healthChanged")
  private int health = 100;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  long secret;

  @ReplicatedProperty private final List<Item> items = new ArrayList<>();
  @ReplicatedProperty private final Stats stats = new Stats(1);
  @ReplicatedProperty private Match match;
  @ReplicatedProperty Mode mode;
  @ReplicatedProperty Optional<Goal> goal = Optional.empty();
  @ReplicatedProperty Map<String, int[]> scores = new TreeMap<>();
  @ReplicatedProperty EnumMap<Mode, Duration> spent = new EnumMap<>(Mode.class);
  @ReplicatedProperty EnumSet<Mode> known = EnumSet.noneOf(Mode.class);
  @ReplicatedProperty BitSet flags = new BitSet();
  @ReplicatedProperty byte[] avatar;
  @ReplicatedProperty UUID id;
  @ReplicatedProperty Instant born;
  @ReplicatedProperty Cell cell;

  @ReplicatedProperty(component = true)
  private Shield shield;

  String heard;
  private String name;
  private int healthBefore;

  private Hero() {}

  static Hero in(Match match) {
    Hero hero = new Hero();
    hero.match = match;
    hero.health = 80;
    return hero;
  }

  @ReplicatedProperty
  private String getName() {
    return name;
  }

  private void setName(String newName) {
    name = newName;
  }

  private void healthChanged(int previous) {
    healthBefore = previous;
  }

  @Rpc(To.AUTHORITY)
  private List<Item> split(Connection caller, Item stack, int... counts) throws IOException {
    if (caller == null) {
      throw new IOException("only a client splits");
    }
    return List.of(new Item(stack.name(), counts[0]), new Item(stack.name(), counts[1]));
  }

  @Rpc(To.OWNER)
  void hear(Mode said) {
    heard = said.toString();
  }

  @Rpc(value = To.OBSERVERS, reliable = false)
  private void blink() {}

  void fight() {
    moveTo(1.5f);
    health = 30;
    secret = 7;
    name = "Ada";
    items.add(new Item("sword", 2));
    stats.levelUp();
    match.round = 3;
    mode = Mode.FIGHTING;
    goal = Optional.of(new Goal.Score(9));
    scores.put("duel", new int[] {4, 5});
    spent.put(Mode.IDLE, Duration.ofSeconds(6));
    known.add(Mode.IDLE);
    flags.set(70);
    avatar = new byte[] {8};
    id = new UUID(1, 2);
    born = Instant.ofEpochSecond(60);
    cell = new Cell(11);
    shield = new Shield(12);
  }

  @Override
  public String toString() {
    return List.of(
            x(), healthBefore, health, secret, name, items, stats, match.round, mode, goal,
            Arrays.toString(scores.get("duel")), spent, known, flags, avatar[0], id, born, cell.index,
            shield)
        .toString();
  }
}
