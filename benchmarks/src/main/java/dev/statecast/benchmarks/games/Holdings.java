package dev.statecast.benchmarks.games;

import static java.lang.Float.floatToRawIntBits;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.benchmarks.workload.Backpack.Item;
import dev.statecast.benchmarks.workload.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Actors that own things. In each frame a tenth move a vector, and a hundredth replace an item. */
public final class Holdings implements Game {
  private static final int ACTORS = 2_000;
  private static final int ITEMS = 20;
  private static final List<String> SKILLS =
      List.of("axe", "bow", "cook", "dig", "fish", "heal", "ride", "sneak", "swim", "trade");

  /** An actor of structs and collections. */
  @Replicated
  public static class Holder {
    @ReplicatedProperty public Vec3 position = new Vec3();
    @ReplicatedProperty public Vec3 velocity = new Vec3();
    @ReplicatedProperty public int[] slots = new int[40];
    @ReplicatedProperty public List<Item> items = new ArrayList<>();
    @ReplicatedProperty public HashMap<String, Integer> skills = new HashMap<>();
  }

  private final SplittableRandom random = new SplittableRandom(SEED);
  private final Holder[] holders = new Holder[ACTORS];
  private final Holder[] drawOrder;

  Holdings() {
    Arrays.setAll(holders, i -> newHolder());
    drawOrder = holders.clone();
  }

  @Override
  public List<Holder> actors() {
    return List.of(holders);
  }

  @Override
  public void advance() {
    for (int i = 0; i < ACTORS / 10; i++) {
      Vec3 position = draw(i).position;
      position.x += random.nextFloat(-0.3f, 0.3f);
      position.z += random.nextFloat(-0.3f, 0.3f);
    }
    for (int i = 0; i < ACTORS / 100; i++) {
      List<Item> items = draw(i).items;
      int index = random.nextInt(ITEMS);
      items.set(index, new Item(items.get(index).name(), items.get(index).count() + 1));
    }
  }

  /** The floor: reads every value once. Strings are read but not followed, as in a diff. */
  long readAll() {
    long sum = 0;
    for (Holder holder : holders) {
      int bits = read(holder.position) + read(holder.velocity);
      for (int slot : holder.slots) {
        bits += slot;
      }
      for (int i = 0; i < holder.items.size(); i++) {
        Item item = holder.items.get(i);
        bits += item.count() + (item.name() == null ? 0 : 1);
      }
      for (Map.Entry<String, Integer> skill : holder.skills.entrySet()) {
        bits += skill.getValue() + (skill.getKey() == null ? 0 : 1);
      }
      sum += bits;
    }
    return sum;
  }

  private static int read(Vec3 vector) {
    return floatToRawIntBits(vector.x) ^ floatToRawIntBits(vector.y) ^ floatToRawIntBits(vector.z);
  }

  /** One step of a shuffle, so that no holder is drawn twice for one kind of change. */
  private Holder draw(int alreadyDrawn) {
    int slot = random.nextInt(alreadyDrawn, ACTORS);
    Holder drawn = drawOrder[slot];
    drawOrder[slot] = drawOrder[alreadyDrawn];
    drawOrder[alreadyDrawn] = drawn;
    return drawn;
  }

  private Holder newHolder() {
    Holder holder = new Holder();
    holder.position.x = random.nextFloat(1_000);
    holder.position.z = random.nextFloat(1_000);
    holder.velocity.x = random.nextFloat(-1, 1);
    Arrays.setAll(holder.slots, i -> random.nextInt(100));
    for (int i = 0; i < ITEMS; i++) {
      holder.items.add(new Item("item " + random.nextInt(1_000), random.nextInt(1, 100)));
    }
    SKILLS.forEach(skill -> holder.skills.put(skill, random.nextInt(100)));
    return holder;
  }
}
