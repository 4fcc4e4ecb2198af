package dev.statecast.internal.save;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.statecast.SaveException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.save.Gaps.Gap;
import dev.statecast.internal.save.file.Blocks;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a file that is about to be replaced holds something that its successor lacks. */
final class OverwriteGuard {
  private static final int MAX_REMEMBERED = 100_000;
  private static final int MAX_SAVES_OF_ACTORS = 10_000;
  private static final int MAX_REMEMBERED_ACTORS = 1 << 20;

  private final Environment env;
  private final Actors world;
  private final Factories factories;

  /** The fingerprints of the saves that this world has failed to load, or loaded in part. */
  private final Set<Long> partlyLoaded = new LinkedHashSet<>();

  /** The fingerprint of the last save that it wrote, which the next autosave need not examine. */
  private long lastWritten;

  /**
   * The NetIds of the actors that were written to or loaded from each of the latest saves, by its
   * fingerprint. Any other save may hold any actor.
   */
  private final Map<Long, IntList> actorsBySave = new LinkedHashMap<>();

  private int rememberedActors;

  OverwriteGuard(Environment env, Actors world, Factories factories) {
    this.env = env;
    this.world = world;
    this.factories = factories;
  }

  void notePartlyLoaded(long fingerprint) {
    if (partlyLoaded.add(fingerprint) && partlyLoaded.size() > MAX_REMEMBERED) {
      partlyLoaded.remove(partlyLoaded.iterator().next());
    }
  }

  void noteWritten(long fingerprint, List<Object> actors) {
    lastWritten = fingerprint;
    IntList netIds = new IntList();
    actors.forEach(actor -> netIds.add(world.netId(actor)));
    noteActors(fingerprint, netIds);
  }

  /** It may keep the list. */
  void noteActors(long fingerprint, IntList netIds) {
    IntList known = actorsBySave.putIfAbsent(fingerprint, netIds);
    for (int i = 0; known != null && i < netIds.size(); i++) {
      known.add(netIds.get(i));
    }
    rememberedActors += netIds.size();
    Iterator<IntList> oldestFirst = actorsBySave.values().iterator();
    while (rememberedActors > MAX_REMEMBERED_ACTORS || actorsBySave.size() > MAX_SAVES_OF_ACTORS) {
      rememberedActors -= oldestFirst.next().size();
      oldestFirst.remove();
    }
  }

  /**
   * Why a file must be kept, or null if it need not be.
   *
   * @param fingerprint that of the new save
   * @param gaps what the new save lacks
   */
  @Nullable String reasonToKeep(Path file, long fingerprint, Set<Gap> gaps) throws IOException {
    if (!Blocks.looksLikeASave(file)) {
      return null;
    }
    try {
      Blocks old = Blocks.read(file, env.limits);
      if (old.fingerprint() == fingerprint) {
        return null;
      } else if (partlyLoaded.contains(old.fingerprint())) {
        return "it has not been loaded whole";
      }
      Set<Gap> atRisk = ofActorsIn(old.fingerprint(), gaps);
      return old.fingerprint() == lastWritten && atRisk.isEmpty()
          ? null
          : examine(new SaveFile(old, env.limits), atRisk);
    } catch (SaveException e) {
      return e.getMessage();
    }
  }

  /** The gaps of those actors that a save may hold. */
  private Set<Gap> ofActorsIn(long fingerprint, Set<Gap> gaps) {
    IntList netIds = actorsBySave.get(fingerprint);
    if (netIds == null || gaps.isEmpty()) {
      return gaps;
    }
    Set<Integer> absent = gaps.stream().map(Gap::netId).collect(toCollection(HashSet::new));
    for (int i = 0; i < netIds.size(); i++) {
      absent.remove(netIds.get(i));
    }
    return gaps.stream().filter(gap -> !absent.contains(gap.netId())).collect(toSet());
  }

  /** A dry run of a load, which makes no actor. Returns what replacing the file would lose. */
  private @Nullable String examine(SaveFile file, Set<Gap> newGaps) throws IOException {
    Slots slots = new Slots(env.schema, env.context.fork(Handles.NONE));
    SkipReport skipped = new SkipReport();
    ClassPlans plans = new ClassPlans(file, factories, slots, skipped);
    Set<Gap> lost = new HashSet<>(newGaps);
    file.forEachActor(
        slots.context,
        (saved, parent, header, gaps, values) -> {
          if (gaps.netId() != 0) {
            gaps.list(saved).forEach(lost::remove);
          }
          ClassPlan.Step[] steps = plans.next(saved).steps;
          for (int place = 0; place < steps.length; place++) {
            ClassPlan.Step step = steps[place];
            Rows first = file.firstValue(step.saved());
            if (first != null && step.target() != null) {
              plans.convertFirst(step, first);
              step.target().clear();
            }
            if (!gaps.has(place)) {
              step.read(values);
              if (step.target() != null && !step.direct()) {
                plans.convert(step, step.rows());
                step.target().clear();
              }
            }
          }
        });
    plans.reportLosses();
    if (skipped.lossCount > 0) {
      return "a load skips " + skipped.lines().get(0);
    }
    return lost.isEmpty() ? null : "the new one lacks " + lost.iterator().next().path();
  }
}
