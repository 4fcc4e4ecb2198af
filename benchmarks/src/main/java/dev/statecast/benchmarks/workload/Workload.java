package dev.statecast.benchmarks.workload;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A crowd and its changes. Two workloads of one size and mix go through the same states. */
public final class Workload {
  private static final long SEED = 0x57A7ECA57L;
  private static final float WORLD_WIDTH = 1_000;
  private static final float MAX_STEP = 0.3f;
  private static final float MAX_TURN = 0.1f;
  private static final int FRAMES_PER_HEADING = 40;
  private static final int MAX_HEALTH = 100;
  public static final List<Mode> MODES = List.of(Mode.values());

  private final SplittableRandom random = new SplittableRandom(SEED);
  private final Character[] characters;
  private final int[] drawOrder;
  private final Character[] walkers;
  private final int movers;
  private final int hurt;

  public Workload(int actors, Mix mix) {
    characters = new Character[actors];
    for (int i = 0; i < actors; i++) {
      characters[i] = newCharacter(i);
    }
    drawOrder = IntStream.range(0, actors).toArray();
    int moving = (int) ((long) actors * mix.movingPercent / 100);
    walkers = new Character[mix == Mix.WALK ? moving : 0];
    Arrays.setAll(walkers, this::draw);
    movers = moving - walkers.length;
    hurt = (int) ((long) actors * mix.hurtPercent / 100);
  }

  public List<Character> characters() {
    return List.of(characters);
  }

  /** Makes one frame's changes. It allocates nothing, so all measured garbage is a contender's. */
  public void advance() {
    advance(changed -> {});
  }

  /** As {@link #advance()}, and tells of each character that it has changed. */
  public void advance(Consumer<Character> onChange) {
    for (int i = 0; i < movers; i++) {
      Character mover = movers == characters.length ? characters[i] : draw(i);
      mover.x += within(MAX_STEP);
      mover.z += within(MAX_STEP);
      mover.yaw += within(MAX_TURN);
      onChange.accept(mover);
    }
    for (Character walker : walkers) {
      if (random.nextInt(FRAMES_PER_HEADING) == 0) {
        walker.yaw = within((float) Math.PI);
      }
      walker.x += MAX_STEP * (float) Math.cos(walker.yaw);
      walker.z += MAX_STEP * (float) Math.sin(walker.yaw);
      onChange.accept(walker);
    }
    for (int i = 0; i < hurt; i++) {
      Character victim = draw(i);
      victim.health = 1 + Math.floorMod(victim.health - 2 - random.nextInt(20), MAX_HEALTH);
      onChange.accept(victim);
    }
  }

  /** One step of a shuffle: draws 0, 1, 2 and so on give random characters, none twice. */
  private Character draw(int alreadyDrawn) {
    int slot = random.nextInt(alreadyDrawn, drawOrder.length);
    int drawn = drawOrder[slot];
    drawOrder[slot] = drawOrder[alreadyDrawn];
    drawOrder[alreadyDrawn] = drawn;
    return characters[drawn];
  }

  private float within(float bound) {
    return random.nextFloat(-bound, bound);
  }

  private Character newCharacter(int index) {
    Character character = new Character();
    character.x = random.nextFloat(WORLD_WIDTH);
    character.z = random.nextFloat(WORLD_WIDTH);
    character.yaw = within((float) Math.PI);
    character.team = random.nextInt(4);
    character.controllerId = index + 1;
    character.health = MAX_HEALTH;
    character.maxHealth = MAX_HEALTH;
    character.level = random.nextInt(1, 61);
    character.experience = random.nextLong(1_000_000);
    character.name = "npc" + index;
    character.mode = MODES.get(random.nextInt(MODES.size()));
    return character;
  }
}
