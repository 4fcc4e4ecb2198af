package dev.statecast.inspector;

import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import dev.statecast.inspector.Snapshot.ConnectionName;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One actor: its relations, and its values as the world or a chosen connection has them.
 *
 * @param upstream the connection that it is a replica from
 * @param layers null if a pause had no room for its values
 */
record ActorSheet(
    ActorTable.Row row,
    @Nullable ConnectionName upstream,
    ActorTable.@Nullable Row parent,
    Listing<ActorTable.Row> children,
    Listing<ChannelTable.Row> channels,
    Listing<ConnectionTable.Row> observers,
    @Nullable List<Layer> layers) {

  record Layer(String name, List<Property> properties) {}

  /**
   * @param stamp differs after each change
   * @param value null if the one who looks has not been sent it
   */
  record Property(
      String name,
      String type,
      String condition,
      int stamp,
      @Nullable List<ValueText.Piece> value) {}

  /** Null if no actor is chosen. */
  static @Nullable ActorSheet of(Snapshot snapshot, Sight sight, Selection chosen) {
    ActorCopy actor = chosen.actor();
    if (actor == null) {
      return null;
    }
    ActorCopy parent = sight.parentOf(actor);
    List<ActorCopy> children =
        snapshot.actors().stream().filter(each -> each.parent() == actor.netId()).toList();
    Selection alone = new Selection(null, null, actor);
    Search any = new Search("");
    Sort byName = Sort.parse("name");
    ActorValues values = snapshot.values().get(actor.netId());
    return new ActorSheet(
        ActorTable.Row.of(actor, sight.whyNot(chosen.connection(), actor)),
        actor.isReplica() ? actor.source() : null,
        parent == null ? null : ActorTable.Row.of(parent, List.of()),
        Listing.of(children, ActorTable.BY_NET_ID).map(each -> ActorTable.Row.of(each, List.of())),
        ChannelTable.list(snapshot, alone, any, byName),
        ConnectionTable.list(snapshot, alone, any, byName),
        values == null ? null : layers(actor, known(sight, chosen.connection(), actor, values)));
  }

  private static List<ActorValues.Value> known(
      Sight sight, @Nullable ConnectionCopy viewer, ActorCopy actor, ActorValues values) {
    if (viewer == null || sight.seesAsOwner(viewer, actor)) {
      return values.forOwner();
    }
    return Sight.sees(viewer, actor)
        ? values.forOthers()
        : Collections.nCopies(values.forOthers().size(), ActorValues.Value.UNKNOWN);
  }

  private static List<Layer> layers(ActorCopy actor, List<ActorValues.Value> values) {
    List<Layer> layers = new ArrayList<>();
    int next = 0;
    for (LayerView view : actor.model().views) {
      List<Property> properties = new ArrayList<>();
      for (Field field : view.layer.layout.fields) {
        ActorValues.Value value = values.get(next++);
        String condition = view.condition(field).name();
        properties.add(
            new Property(
                field.member.name(),
                field.type.toString(),
                condition,
                value.stamp(),
                value.text()));
      }
      layers.add(new Layer(view.layer.name, properties));
    }
    return layers;
  }
}
