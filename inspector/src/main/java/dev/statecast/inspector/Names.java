package dev.statecast.inspector;

import dev.statecast.inspector.Snapshot.ConnectionName;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names actors by their text property {@code name}, and connections by the actors they own. */
final class Names {
  private static final int MAX_CHARS = 80;

  private record Source(LayerView view, Field field) {}

  private final Engine engine;
  private final Map<ClassModel, Optional<Source>> sources = new HashMap<>();
  private final Map<Remote, ConnectionName> connections = new HashMap<>();
  private final Map<Partition, String> rooms = new HashMap<>();

  Names(Engine engine) {
    this.engine = engine;
  }

  /** Empty if it has none. */
  String of(ActorRecord record) {
    Source source = sources.computeIfAbsent(record.model(), Names::find).orElse(null);
    if (source == null) {
      return "";
    }
    boolean frozen =
        LayerView.isFrozen(source.view.condition(source.field), Sent.hasOwnerValues(record));
    Cell value = Sent.value(engine, record, source.view, source.field, frozen);
    Object name = value.rows().object(value.row(), source.field);
    return name instanceof String text ? ValueText.cut(text, MAX_CHARS) : "";
  }

  /** Its name is empty if it owns nothing that has one. */
  ConnectionName of(Remote peer) {
    return connections.computeIfAbsent(
        peer,
        same -> new ConnectionName(peer.serial, peer.id(), firstName(peer), peer.sharesActors));
  }

  /** Empty for the world outside of all rooms. */
  String of(@Nullable Partition room) {
    return room == null ? "" : rooms.computeIfAbsent(room, Partition::toString);
  }

  private String firstName(Remote peer) {
    for (ActorRecord owned : peer.ownedRoots) {
      String name = of(owned);
      if (!name.isEmpty()) {
        return name;
      }
    }
    return "";
  }

  private static Optional<Source> find(ClassModel model) {
    for (LayerView view : model.views) {
      for (Field field : view.sentFields) {
        if (field.member.name().equals("name") && field.type.kind() == WireType.Kind.STRING) {
          return Optional.of(new Source(view, field));
        }
      }
    }
    return Optional.empty();
  }
}
