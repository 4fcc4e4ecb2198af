package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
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
    static Row of(ActorRecord record, Names names) {
      Connection owner = record.owner();
      return new Row(
          Integer.toUnsignedLong(record.netId),
          record.model().name,
          names.of(record),
          owner == null ? 0 : owner.id());
    }
  }

  record Count(String className, int count) {}

  static ActorTable of(
      Engine engine,
      String search,
      @Nullable Connection viewer,
      @Nullable ChannelState channel,
      Names names) {
    List<ClassModel> models = engine.env.schema.classes;
    String text = search.toLowerCase(Locale.ROOT);
    // A whole class name, as the page's own links give, means that class and its subclasses alone.
    ClassModel exact = engine.env.schema.byName(search);
    boolean[] matchesClass = new boolean[models.size()];
    for (ClassModel model : models) {
      matchesClass[model.index] =
          exact != null
              ? model.hasLayer(exact)
              : Arrays.stream(model.views).anyMatch(view -> contains(view.layer.name, text));
    }
    long netId = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : -1;
    int[] counts = new int[models.size()];
    List<ActorRecord> found = new ArrayList<>();
    for (ActorRecord record : engine.actors.records()) {
      if ((viewer == null || Sent.wasSent(viewer, record, /* asOwner= */ false))
          && (channel == null || record.slotIn(channel) != null)) {
        counts[record.model().index]++;
        if (matchesClass[record.model().index]
            || Integer.toUnsignedLong(record.netId) == netId
            || (exact == null && contains(names.of(record), text))) {
          found.add(record);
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

  static Listing<Row> list(List<ActorRecord> records, Names names) {
    return Listing.of(
        records, (a, b) -> Integer.compareUnsigned(a.netId, b.netId), each -> Row.of(each, names));
  }

  private static boolean contains(String name, String lowerCaseText) {
    return name.toLowerCase(Locale.ROOT).contains(lowerCaseText);
  }
}
