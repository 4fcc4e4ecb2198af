package dev.statecast.internal.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A class's layer or a value type.
 *
 * @param name a class's name in the schema, or a value type's qualified Java name
 * @param number a class's number; 0 for a value type and for a layer outside any schema
 * @param members sorted by number; a member's place here is its index in generated code
 */
public record Declaration(
    Kind kind, String name, int number, Attributes attributes, List<Member> members)
    implements Entity {

  /** The word that starts a declaration's line. */
  public enum Kind {
    CLASS,
    STRUCT,
    UNION,
    ENUM,
    EVENT,
    RPC;

    /** Whether each declaration has a number, in a sequence of this kind's own. */
    public boolean isNumbered() {
      return this != STRUCT && this != UNION && this != ENUM;
    }

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final String CLASS_TYPE = "java.lang.Class(";

  public Declaration {
    List<Member> sorted = new ArrayList<>(members);
    sorted.sort(Comparator.comparingInt(Member::number));
    members = List.copyOf(sorted);
  }

  /**
   * The name of the type {@code Class<? extends bound>}. It is an enum that lists no constants,
   * since its numbers are the classes' own: a peer of any release can skip that.
   */
  public static String classesWithin(String bound) {
    return CLASS_TYPE + bound + ")";
  }

  /** The bound that {@link #classesWithin} was given; null for any other declaration. */
  public @Nullable String classBound() {
    return kind == Kind.ENUM && name.startsWith(CLASS_TYPE) && name.endsWith(")")
        ? name.substring(CLASS_TYPE.length(), name.length() - 1)
        : null;
  }

  public Declaration withNumber(int newNumber) {
    return new Declaration(kind, name, newNumber, attributes, members);
  }

  public Declaration withName(String newName) {
    return new Declaration(kind, newName, number, attributes, members);
  }

  public Declaration with(String key, String value) {
    return with(attributes.with(key, value), members);
  }

  public Declaration with(Attributes newAttributes, List<Member> newMembers) {
    return new Declaration(kind, name, number, newAttributes, newMembers);
  }

  public @Nullable Member member(int memberNumber) {
    Member key = new Member("", memberNumber, null, Attributes.NONE);
    int index = Collections.binarySearch(members, key, Comparator.comparingInt(Member::number));
    return index < 0 ? null : members.get(index);
  }

  /** Whether two value types can be versions of one: they share a name, or a member's name. */
  public boolean isAkinTo(Declaration other) {
    if (isJdkStruct() || other.isJdkStruct()) {
      // An Instant and a Duration have the same fields, and do not mean the same.
      return name.equals(other.name);
    } else if (classBound() != null || other.classBound() != null) {
      return classBound() != null && other.classBound() != null;
    } else if (sharesNameWith(other) || members.isEmpty() || other.members.isEmpty()) {
      return true;
    }
    Set<String> names = new HashSet<>();
    members.forEach(member -> names.addAll(member.allNames()));
    return other.members.stream()
        .flatMap(each -> each.allNames().stream())
        .anyMatch(names::contains);
  }

  private boolean isJdkStruct() {
    return kind == Kind.STRUCT && name.startsWith("java.");
  }

  /** Whether it is a method that is numbered among the RPCs, but runs in each step. */
  public boolean runsInSteps() {
    return kind == Kind.RPC && Attributes.STEP.equals(attributes.get(Attributes.TO));
  }

  public @Nullable String superclass() {
    return attributes.get(Attributes.EXTENDS);
  }

  /** The fixed NetId that this class declares, or 0. */
  public int netId() {
    String netId = attributes.get(Attributes.NET_ID);
    return netId == null ? 0 : Integer.parseInt(netId);
  }

  /** This declaration's lines, each with its line end. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(kind.word()).append(' ').append(name);
    text.append(number == 0 ? "" : " = " + number).append(attributes).append('\n');
    for (Member member : members) {
      text.append(name).append('.').append(member.name()).append(" = ").append(member.number());
      text.append(member.type() == null ? "" : " " + member.type());
      text.append(member.attributes()).append('\n');
    }
    return text.toString();
  }
}
