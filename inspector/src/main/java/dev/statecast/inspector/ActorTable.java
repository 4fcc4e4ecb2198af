package dev.statecast.inspector;

import static java.util.stream.Collectors.joining;

import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import dev.statecast.inspector.Snapshot.ConnectionName;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The actors that match a search. Through a connection, a search also finds those that it does not
 * see, and lists them last.
 *
 * @param unseen how many of those found the connection does not see
 * @param classes how many there are of each class, whatever the search, without the unseen
 */
record ActorTable(Listing<Row> found, int unseen, List<Count> classes) {
  /**
   * @param reasons why the connection does not see it; empty if it does, or none is chosen
   */
  record Row(
      long netId,
      String className,
      String name,
      @Nullable ConnectionName owner,
      List<Sight.Reason> reasons) {

    static Row of(ActorCopy actor, List<Sight.Reason> reasons) {
      long netId = Integer.toUnsignedLong(actor.netId());
      return new Row(netId, actor.model().name, actor.name(), actor.owner(), reasons);
    }
  }

  record Count(String className, int count) {}

  static final Comparator<ActorCopy> BY_NET_ID =
      (one, other) -> Integer.compareUnsigned(one.netId(), other.netId());

  private record Match(ActorCopy actor, boolean isUnseen) {}

  static ActorTable of(Snapshot snapshot, Sight sight, Selection chosen, Query query) {
    ConnectionCopy viewer = chosen.connection();
    ChannelCopy channel = chosen.channel();
    List<ClassModel> models = snapshot.schema().classes;
    Predicate<ActorCopy> wanted = matcher(query.search(), snapshot.schema());
    int[] counts = new int[models.size()];
    int unseen = 0;
    List<Match> found = new ArrayList<>();
    for (ActorCopy actor : snapshot.actors()) {
      if ((channel == null || actor.isIn(channel))
          && (query.parent() == 0 || actor.parent() == query.parent())) {
        boolean isSeen = viewer == null || Sight.sees(viewer, actor);
        counts[actor.model().index] += isSeen ? 1 : 0;
        if (query.search().isEmpty() ? isSeen : wanted.test(actor)) {
          found.add(new Match(actor, !isSeen));
          unseen += isSeen ? 0 : 1;
        }
      }
    }
    Comparator<ActorCopy> order =
        query.sort().direct(by(query.sort().column())).thenComparing(BY_NET_ID);
    return new ActorTable(
        Listing.of(found, Comparator.comparing(Match::isUnseen).thenComparing(Match::actor, order))
            .map(match -> Row.of(match.actor, sight.whyNot(viewer, match.actor))),
        unseen,
        models.stream()
            .filter(model -> counts[model.index] > 0)
            .map(model -> new Count(model.name, counts[model.index]))
            .toList());
  }

  private static Predicate<ActorCopy> matcher(String text, SchemaModel schema) {
    Search search = new Search(text);
    ClassModel exact = classNamedBy(text, schema);
    List<String> layers =
        schema.classes.stream()
            .map(model -> Stream.of(model.views).map(view -> view.layer.name).collect(joining(" ")))
            .toList();
    return actor ->
        search.isExactly(actor.name())
            || (actor.owner() != null && search.isExactly(actor.owner().label()))
            || (exact != null
                ? actor.model().hasLayer(exact)
                : search.matches(
                    layers.get(actor.model().index) + " " + actor.name() + " " + actor.label()));
  }

  /** A class's whole name, or one of its members as the cost view has it, means that class. */
  private static @Nullable ClassModel classNamedBy(String text, SchemaModel schema) {
    ClassModel whole = schema.byName(text);
    int dot = text.lastIndexOf('.');
    return whole != null || dot < 0 ? whole : schema.byName(text.substring(0, dot));
  }

  private static Comparator<ActorCopy> by(String column) {
    return switch (column) {
      case "class" -> Sort.byText(actor -> actor.model().name);
      case "name" -> Sort.byText(ActorCopy::name);
      case "owner" ->
          Comparator.comparingInt(
              actor -> actor.owner() == null ? Integer.MAX_VALUE : actor.owner().id());
      default -> BY_NET_ID;
    };
  }
}
