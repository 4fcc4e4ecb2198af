package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One actor: its relations, and its values as the world last stored them. They come from the
 * tables, so no getter or adapter runs for them unless the world is isolated.
 *
 * @param upstream the id of the connection that it is a replica from, or 0
 * @param seen false if the page looks through a connection that has not been sent it
 */
record ActorSheet(
    ActorTable.Row row,
    int upstream,
    boolean seen,
    ActorTable.@Nullable Row parent,
    Listing<ActorTable.Row> children,
    Listing<ChannelTable.Row> channels,
    Listing<ConnectionTable.Row> observers,
    List<Layer> layers) {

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

  /** Null if there is no such actor. */
  static @Nullable ActorSheet of(
      Engine engine,
      int netId,
      @Nullable Connection viewer,
      Names names,
      ConnectionTable connections,
      ChannelTable channels) {
    ActorRecord record = engine.actors.record(netId);
    if (record == null) {
      return null;
    }
    boolean seen = viewer == null || Sent.wasSent(viewer, record, /* asOwner= */ false);
    boolean asOwner =
        Sent.hasOwnerValues(record)
            && (viewer == null || Sent.wasSent(viewer, record, /* asOwner= */ true));
    List<Layer> layers = new ArrayList<>();
    for (LayerView view : record.model().views) {
      List<Property> properties = new ArrayList<>();
      for (Field field : view.layer.layout.fields) {
        properties.add(property(engine, record, view, field, seen, asOwner));
      }
      layers.add(new Layer(view.layer.name, properties));
    }
    ActorRecord parent = record.parent();
    Connection upstream = record.replica == null ? null : record.replica.upstream;
    List<ActorRecord> children = new ArrayList<>(record.family());
    children.removeIf(member -> member.parent() != record);
    return new ActorSheet(
        ActorTable.Row.of(record, names),
        upstream == null ? 0 : upstream.id(),
        seen,
        parent == null ? null : ActorTable.Row.of(parent, names),
        ActorTable.list(children, names),
        channels.holdersOf(record),
        connections.observersOf(record),
        layers);
  }

  private static Property property(
      Engine engine,
      ActorRecord record,
      LayerView view,
      Field field,
      boolean seen,
      boolean asOwner) {
    Condition condition = view.condition(field);
    Cell value = Sent.value(engine, record, view, field, LayerView.isFrozen(condition, asOwner));
    boolean known =
        seen
            && condition != Condition.SERVER_ONLY
            && (asOwner || condition != Condition.OWNER_ONLY);
    List<ValueText.Piece> text = null;
    int stamp = 0;
    if (known) {
      text = ValueText.of(value.rows(), value.row(), field);
      stamp =
          engine.env.isolation == null ? value.rows().stamp(value.row(), field) : text.hashCode();
    }
    return new Property(field.member.name(), field.type.toString(), condition.name(), stamp, text);
  }
}
