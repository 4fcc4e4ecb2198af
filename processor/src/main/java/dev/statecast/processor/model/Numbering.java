package dev.statecast.processor.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides the numbers on the wire. */
public interface Numbering {

  /** Counts from 1 in the order of the names, so that no compiler or file order can matter. */
  Numbering BY_NAME =
      (owner, names) -> {
        Map<String, Integer> numbers = new HashMap<>();
        int number = 0;
        for (String name : new TreeSet<>(names)) {
          number = after(number);
          numbers.put(name, number);
        }
        return numbers;
      };

  /** A number for each member of the declaration called {@code owner}. */
  Map<String, Integer> number(String owner, Collection<String> names);

  /** The items under their numbers. */
  default <T> SortedMap<Integer, T> arrange(String owner, Map<String, T> itemsByName) {
    Map<String, Integer> numbers = number(owner, itemsByName.keySet());
    SortedMap<Integer, T> arranged = new TreeMap<>();
    itemsByName.forEach(
        (name, item) -> arranged.put(Objects.requireNonNull(numbers.get(name)), item));
    return arranged;
  }

  /**
   * The declarations, with a number for each class and whatever else has one, kind by kind. New
   * numbers go in the order of the names.
   */
  default List<Declaration> numberAll(
      Collection<Declaration> declarations, Comparator<String> order) {
    Map<Declaration.Kind, Integer> last = new EnumMap<>(Declaration.Kind.class);
    List<Declaration> numbered = new ArrayList<>(declarations);
    numbered.sort(Comparator.comparing(Declaration::name, order));
    numbered.replaceAll(
        each ->
            each.kind().isNumbered()
                ? each.withNumber(last.merge(each.kind(), 1, (number, one) -> after(number)))
                : each);
    return numbered;
  }

  /** The declaration with the earlier names, its own and its members', that a lock remembers. */
  default Declaration withFormerNames(Declaration declaration) {
    return declaration;
  }

  /** The names that the classes and events of a schema have in it. */
  default SchemaNames nameAll(Collection<Summary> all) {
    return new SchemaNames(all, new Description(List.of()));
  }

  /** Whether a lock leaves the simple name of a Java class to a namesake. */
  default boolean isQualified(String javaClass) {
    return false;
  }

  /** For reading one Java class, which knows itself by its simple name. */
  default Numbering forClass(String javaClass, String simpleName) {
    return this;
  }

  /** What a lock has for the value type of this name, or null. */
  default @Nullable Declaration locked(String name) {
    return null;
  }

  /** The next number that may be given. */
  static int after(int number) {
    return number + 1 == Member.NULL_FIELDS_NUMBER ? number + 2 : number + 1;
  }
}
