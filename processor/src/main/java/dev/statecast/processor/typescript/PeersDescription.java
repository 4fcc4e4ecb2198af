package dev.statecast.processor.typescript;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The description that a Java world puts together from its generated classes, which a client must
 * have to the letter. The processor's own also has the structs that nothing holds, and the empty
 * outline of each generic one.
 */
final class PeersDescription {
  private PeersDescription() {}

  /** {@code structs} are those whose descriptions come whole with the classes of actors. */
  static Description of(SchemaModel schema, List<Summary> structs) {
    Description whole = schema.description();
    Set<String> names = new HashSet<>();
    for (Declaration.Kind kind :
        List.of(Declaration.Kind.CLASS, Declaration.Kind.EVENT, Declaration.Kind.RPC)) {
      for (Declaration root : whole.numbered(kind)) {
        names.add(root.name());
        names.addAll(whole.valueTypesOf(root).keySet());
      }
    }
    for (Summary struct : structs) {
      struct.description().declarations().forEach(each -> names.add(each.name()));
    }
    return new Description(
        whole.declarations().stream().filter(each -> names.contains(each.name())).toList());
  }
}
