package dev.statecast;

import com.google.protobuf.ByteString;
import dev.statecast.generated.EventType;
import dev.statecast.generated.NumberedMethod;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.model.CallTable;
import dev.statecast.internal.model.LayerSource;
import dev.statecast.internal.model.Listing;
import dev.statecast.internal.model.SchemaModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The classes that a world can replicate. The generated {@code GameSchema.get()} returns one. */
public abstract class WorldSchema {
  static {
    Internals.lookIntoSchemas(schema -> schema.model);
  }

  final SchemaModel model;

  /** By class number. A class with no property and no RPC has none. */
  final Map<Integer, Replicator<?, ?>> replicators;

  /** For generated code. */
  protected WorldSchema(
      String name,
      boolean locked,
      Map<Integer, Replicator<?, ?>> replicatorsByClassNumber,
      String... listing) {
    this(name, locked, replicatorsByClassNumber, Map.of(), Map.of(), listing);
  }

  /** For generated code. */
  protected WorldSchema(
      String name,
      boolean locked,
      Map<Integer, Replicator<?, ?>> replicatorsByClassNumber,
      Map<Integer, EventType<?>> events,
      Map<Integer, ? extends NumberedMethod> procedures,
      String... listing) {
    replicators = new TreeMap<>(replicatorsByClassNumber);
    Listing lines = new Listing(listing);
    List<LayerSource> sources = lines.bareLayers(getClass());
    replicators.forEach(
        (number, each) ->
            sources.add(new LayerSource(number, each.actorClass, each, each.stateType)));
    model = new SchemaModel(name, locked, sources, new CallTable(events, procedures), lines);
  }

  /** The marked classes and their subclasses, in the order of their numbers. */
  public final List<Class<?>> classes() {
    return model.classes.stream().map(each -> each.type).collect(Collectors.toList());
  }

  /** Every class, property and value type with its number and wire type, one to a line. */
  public final String description() {
    return model.description.toString();
  }

  /** The schema's {@code .proto} file as a serialized {@code FileDescriptorSet}. */
  public final byte[] descriptorSet() {
    try (InputStream in = openDescriptorSet()) {
      if (in == null) {
        throw new IllegalStateException(
            "the descriptor set is missing beside "
                + getClass().getName()
                + "; package the generated resources");
      }
      return ByteString.readFrom(in).toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For generated code, which alone can read its module's resources. */
  protected abstract @Nullable InputStream openDescriptorSet();
}
