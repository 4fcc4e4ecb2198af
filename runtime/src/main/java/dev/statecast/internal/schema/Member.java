package dev.statecast.internal.schema;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property, a struct's field, a union's case or an enum's constant.
 *
 * @param type null for an enum's constant
 */
public record Member(String name, int number, @Nullable WireType type, Attributes attributes)
    implements Entity {
  /** The number of the field in which a message lists its fields that are null. */
  public static final int NULL_FIELDS_NUMBER = 2047;

  /** The highest number of a class or a member: protobuf keeps 19,000 and up for itself. */
  public static final int MAX_NUMBER = 18_999;

  /** The member of a struct that holds what a subclass adds. No field can have this name. */
  public static final String SUBCLASS = "class";

  /** The member that holds an inner class's outer instance. No field can have this name. */
  public static final String OUTER = "this";

  /** The member of an RPC that holds its result. */
  public static final String RESULT = "result";

  /** What follows a struct's name in that of the union of its subclasses. */
  public static final String SUBCLASSES_SUFFIX = "+subclass";

  /** What follows a subclass's name in that of the struct of the fields that it adds. */
  public static final String FIELDS_SUFFIX = "+fields";

  /** The Java class in the name of a struct: {@code game.Box} for {@code game.Box(T)+fields}. */
  public static String classOf(String struct) {
    return struct.replaceAll("\\(.*\\)|\\+.*", "");
  }

  /** The type of a member that is not an enum's constant. */
  public WireType requireType() {
    if (type == null) {
      throw new IllegalStateException(name + " is a constant and has no type");
    }
    return type;
  }

  /** The same member with other attributes. */
  public Member with(Attributes others) {
    return new Member(name, number, type, others);
  }

  /** Whether saves hold it. */
  public boolean isSaved() {
    return !"false".equals(attributes.get(Attributes.SAVE));
  }

  /** The enums, structs and unions that its type names, from left to right. */
  public List<WireType> namedTypes() {
    List<WireType> named = new ArrayList<>();
    if (type != null) {
      addNamed(type, named);
    }
    return named;
  }

  private static void addNamed(WireType type, List<WireType> named) {
    if (type.kind().isNamed()) {
      named.add(type);
    }
    type.arguments().forEach(argument -> addNamed(argument, named));
  }
}
