package dev.statecast.processor.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a typed client needs to know of the Java classes, and a description does not say.
 *
 * @param abstractTypes the names of the declarations of abstract classes and structs
 * @param targets by {@link #key}, for each {@code actor} in a member's type from left to right, the
 *     numbers of the topmost classes that it may hold; none if that is not known
 * @param parameters by {@link #key}, the name of an argument's parameter
 */
public record JavaFacts(
    Set<String> abstractTypes,
    Map<String, List<List<Integer>>> targets,
    Map<String, String> parameters) {
  public static String key(Declaration owner, Member member) {
    return owner.name() + "." + member.name();
  }
}
