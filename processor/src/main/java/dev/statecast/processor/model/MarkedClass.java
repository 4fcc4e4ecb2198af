package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.PrivateClasses;
import java.util.List;
import java.util.Map;

/**
 * A layer, a struct class or an event of this compilation.
 *
 * @param type the class, with a wildcard for each type parameter
 * @param constructors those that the runtime is to try; empty for the one without parameters
 * @param properties in the order of their numbers
 * @param rpcs with the predicted methods, in the order of their names
 * @param records those that it reaches, and an event itself, by their names in the description
 * @param warnings the lint categories that naming the game's types and members would set off
 * @param namedClasses the top-level classes that generated code names, and so must not hide
 * @param privateClasses those that it uses and may not name, perhaps this one among them
 */
public record MarkedClass(
    Summary summary,
    TypeName type,
    List<String> constructors,
    List<Property> properties,
    List<Rpc> rpcs,
    StructFamily family,
    Map<String, RecordType> records,
    List<OpenReference> openReferences,
    List<String> warnings,
    List<ClassName> namedClasses,
    PrivateClasses privateClasses) {
  public boolean isPrivate() {
    return privateClasses.areIn(type);
  }

  /**
   * A member whose type holds references to an unmarked type, which some actor has to fit.
   *
   * @param owner the class that declares the member, which may be a subclass of this one
   * @param advice sentences that end the message if none fits; may be empty
   */
  public record OpenReference(String owner, String member, String type, String advice) {}
}
