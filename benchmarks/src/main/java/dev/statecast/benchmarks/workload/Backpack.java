package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An actor of collections, which are compared by content in every frame. */
@Replicated
public class Backpack {
  /** One entry of the list. */
  public record Item(String name, int count) {}

  @ReplicatedProperty public int @Nullable [] slots;
  @ReplicatedProperty public @Nullable List<Item> items;
}
