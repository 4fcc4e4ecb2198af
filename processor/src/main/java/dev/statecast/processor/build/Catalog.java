package dev.statecast.processor.build;

import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.read.ClassReaders;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** What is known of every marked class, whether of this compilation or of an earlier one. */
public final class Catalog {
  private final Mirrors mirrors;
  private final ClassReaders readers;
  private final SortedSet<String> waiting = new TreeSet<>();
  private final Set<String> broken = new HashSet<>();
  private final Map<String, MarkedClass> read = new TreeMap<>();
  private final Map<String, Summary> compiled = new HashMap<>();

  public Catalog(Mirrors mirrors, ClassReaders readers) {
    this.readers = readers;
    this.mirrors = mirrors;
  }

  /** Notes a class whose code is to be generated. */
  public void await(String name) {
    waiting.add(name);
  }

  /** Whether the class has been read in this compilation, or waits for that. */
  public boolean isOfThisCompilation(String name) {
    return waiting.contains(name) || read.containsKey(name) || broken.contains(name);
  }

  public boolean isWaiting() {
    return !waiting.isEmpty();
  }

  public List<String> waiting() {
    return List.copyOf(waiting);
  }

  /** Ends a class's wait, with no model if its mistakes allow none. */
  public void settle(String name, @Nullable MarkedClass model) {
    waiting.remove(name);
    if (model == null) {
      broken.add(name);
    } else {
      read.put(name, model);
    }
  }

  public Collection<MarkedClass> readFromSource() {
    return read.values();
  }

  /** Null for a class that is waiting, or whose mistakes have been reported. */
  public @Nullable Summary summary(String name) {
    MarkedClass model = read.get(name);
    if (model != null) {
      return model.summary();
    } else if (waiting.contains(name) || broken.contains(name)) {
      return null;
    }
    Summary summary = compiled.get(name);
    if (summary == null) {
      // If this throws, the class stays broken and is reported once.
      broken.add(name);
      summary = readers.summaryOfCompiled(require(name));
      broken.remove(name);
      compiled.put(name, summary);
    }
    return summary;
  }

  private TypeElement require(String name) {
    TypeElement type = mirrors.find(name);
    if (type == null) {
      throw new Mistake(
          Problem.STALE_BUILD, "they use " + name + ", which is not on the class path");
    }
    return type;
  }

  /** Every struct class that a class reaches, by name; or null if one of them has no summary. */
  public @Nullable List<Summary> structsOf(Summary user) {
    Map<String, Summary> structs = new TreeMap<>();
    Deque<Summary> queue = new ArrayDeque<>(List.of(user));
    while (!queue.isEmpty()) {
      for (String name : queue.remove().uses()) {
        if (!structs.containsKey(name) && Mark.STRUCT.isOn(require(name))) {
          Summary struct = summary(name);
          if (struct == null) {
            return null;
          }
          structs.put(name, struct);
          queue.add(struct);
        }
      }
    }
    return List.copyOf(structs.values());
  }
}
