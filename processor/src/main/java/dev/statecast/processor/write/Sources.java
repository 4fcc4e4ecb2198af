package dev.statecast.processor.write;

import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import java.util.ArrayList;
import java.util.List;

/** Which Java classes each part of the model gives. */
public final class Sources {
  private Sources() {}

  /** {@code structs} are all the struct classes that the layer reaches. */
  public static List<SourceClass> ofLayer(
      MarkedClass layer, List<Summary> structs, PrivateAccess privateAccess) {
    TextConstant description = TextConstant.description(layer.summary());
    List<SourceClass> sources = new ArrayList<>();
    sources.add(StateWriter.write(layer, description, structs));
    sources.add(new ReplicatorWriter(layer, description, structs, privateAccess).write());
    if (!layer.rpcs().isEmpty()) {
      sources.add(new StubsWriter(layer, structs, privateAccess).write());
    }
    return sources;
  }

  /** {@code structs} are all the struct classes that the event reaches. */
  public static List<SourceClass> ofEvent(MarkedClass event, List<Summary> structs) {
    return List.of(EventWriter.write(event, structs));
  }

  public static List<SourceClass> ofStruct(MarkedClass struct, PrivateAccess privateAccess) {
    return List.of(
        struct.family().isGeneric()
            ? GenericStructWriter.write(struct)
            : new StructWriter(struct, privateAccess).write());
  }

  public static List<SourceClass> ofSchema(SchemaModel schema, boolean inNamedModule) {
    List<String> warnings = inNamedModule ? List.of("exports") : List.of();
    return List.of(
        SchemaWriter.write(schema, warnings),
        ChannelDataWriter.write(schema, warnings),
        NetIdsWriter.write(schema, warnings));
  }
}
