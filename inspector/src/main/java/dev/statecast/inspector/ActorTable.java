package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import dev.statecast.internal.world.Fanout;
import dev.statecast.internal.world.Probe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The actors that match a search.
 *
 * @param classes how many there are of each class, whatever the search
 */
record ActorTable(Listing<Row> found, List<Count> classes) {
  /** The owner is a connection id, or 0. */
  record Row(long netId, String className, String name, int owner) {
    static Row of(Entry entry, Names names) {
      Connection owner = Probe.owner(entry);
      return new Row(
          Integer.toUnsignedLong(entry.netId),
          entry.model().name,
          names.of(entry),
          owner == null ? 0 : owner.id());
    }
  }

  record Count(String className, int count) {}

  static ActorTable of(
      Engine engine,
      String search,
      @Nullable Connection viewer,
      @Nullable Fanout channel,
      Names names) {
    List<ClassModel> models = engine.schema.classes;
    String text = search.toLowerCase(Locale.ROOT);
    // A whole class name, as the page's own links give, means that class and its subclasses alone.
    ClassModel exact = engine.schema.byName(search);
    boolean[] matchesClass = new boolean[models.size()];
    for (ClassModel model : models) {
      matchesClass[model.index] =
          exact != null
              ? model.hasLayer(exact)
              : Arrays.stream(model.views).anyMatch(view -> contains(view.layer.name, text));
    }
    long netId = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : -1;
    int[] counts = new int[models.size()];
    List<Entry> found = new ArrayList<>();
    for (Entry entry : engine.actors.entries()) {
      if ((viewer == null || Probe.wasSent(viewer, entry, /* asOwner= */ false))
          && (channel == null || Probe.isIn(entry, channel))) {
        counts[entry.model().index]++;
        if (matchesClass[entry.model().index]
            || Integer.toUnsignedLong(entry.netId) == netId
            || (exact == null && contains(names.of(entry), text))) {
          found.add(entry);
        }
      }
    }
    return new ActorTable(
        list(found, names),
        models.stream()
            .filter(model -> counts[model.index] > 0)
            .map(model -> new Count(model.name, counts[model.index]))
            .toList());
  }

  static Listing<Row> list(List<Entry> entries, Names names) {
    return Listing.of(
        entries, (a, b) -> Integer.compareUnsigned(a.netId, b.netId), each -> Row.of(each, names));
  }

  private static boolean contains(String name, String lowerCaseText) {
    return name.toLowerCase(Locale.ROOT).contains(lowerCaseText);
  }
}
