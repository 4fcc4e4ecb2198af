package dev.statecast.sample.data;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A part of a data file that knows its line, so that each way to read it can say what is wrong. */
final class Entry {
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{M}\\p{N} '-]{0,31}");
  private static final Pattern COLOUR = Pattern.compile("[0-9a-f]{6}");

  private final String file;
  private final String label;
  private final Node node;

  Entry(String file, String label, Node node) {
    this.file = file;
    this.label = label;
    this.node = node;
  }

  DataException mistake(String problem) {
    return new DataException(node.getStartMark(), file, label + " " + problem);
  }

  /** Refuses any other key, since a misspelt one would else be ignored. */
  Entry withKeys(String... keys) {
    return withKeys(List.of(keys));
  }

  Entry withKeys(Collection<String> keys) {
    pairs().forEach(pair -> keyOf(pair).oneOf(keys));
    return this;
  }

  Entry get(String key) {
    return find(key).orElseThrow(() -> mistake("needs \"" + key + "\""));
  }

  Optional<Entry> find(String key) {
    return Optional.ofNullable(entries().get(key));
  }

  /** The values of a mapping, by their names. */
  Map<String, Entry> entries() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (NodeTuple pair : pairs()) {
      String name = keyOf(pair).name();
      if (entries.put(name, new Entry(file, '"' + name + '"', pair.getValueNode())) != null) {
        throw keyOf(pair).mistake("is \"" + name + "\" for the second time");
      }
    }
    return entries;
  }

  <T> Map<String, T> map(BiFunction<String, Entry, T> read) {
    Map<String, T> values = new LinkedHashMap<>();
    entries().forEach((name, entry) -> values.put(name, read.apply(name, entry)));
    return Collections.unmodifiableMap(values);
  }

  <T> List<T> list(Function<Entry, T> read) {
    if (!(node instanceof SequenceNode sequence)) {
      throw mistake("must be a list, such as [one, two]");
    }
    return sequence.getValue().stream()
        .map(element -> read.apply(new Entry(file, "an entry of " + label, element)))
        .toList();
  }

  String name() {
    return matching(NAME, "a name of up to 32 letters, digits, spaces, ' and -");
  }

  String colour() {
    return matching(COLOUR, "a colour such as ff8a2a, with no # before it");
  }

  String oneOf(Collection<String> names) {
    if (!names.contains(text())) {
      throw notA("one of " + names);
    }
    return text();
  }

  <E extends Enum<E>> E constant(Class<E> type) {
    String name = oneOf(Stream.of(type.getEnumConstants()).map(e -> Names.key(e.name())).toList());
    return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
  }

  /** The flag under a key, which is false if it is left out. */
  boolean flag(String key) {
    List<String> words = List.of("true", "false", "yes", "no");
    return find(key).map(flag -> flag.oneOf(words).matches("true|yes")).orElse(false);
  }

  /** The number under a key, which is {@code min} if it is left out. */
  int number(String key, int min, int max) {
    return find(key).map(number -> number.number(min, max)).orElse(min);
  }

  int number(int min, int max) {
    if (text().matches("[-+]?[0-9]{1,9}")) {
      int number = Integer.parseInt(text());
      if (number >= min && number <= max) {
        return number;
      }
    }
    throw notA("a whole number from " + min + " to " + max);
  }

  private String matching(Pattern pattern, String what) {
    if (!pattern.matcher(text()).matches()) {
      throw notA(what);
    }
    return text();
  }

  private DataException notA(String what) {
    return mistake("must be " + what + ", not \"" + text() + "\"");
  }

  private String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw mistake("must be a single value");
    }
    return Names.key(scalar.getValue());
  }

  private List<NodeTuple> pairs() {
    if (node instanceof MappingNode mapping) {
      return mapping.getValue();
    } else if (node.getTag().equals(Tag.NULL)) {
      return List.of();
    }
    throw mistake("must hold \"name: value\" pairs");
  }

  private Entry keyOf(NodeTuple pair) {
    return new Entry(file, "a key of " + label, pair.getKeyNode());
  }
}
