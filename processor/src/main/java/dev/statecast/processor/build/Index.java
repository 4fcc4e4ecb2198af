package dev.statecast.processor.build;

import dev.statecast.processor.read.ActorClasses;
import dev.statecast.processor.read.GeneratedNames;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The marked classes of an output folder, and their subclasses. It is kept in that folder, so that
 * a compilation of only the changed files still knows the others.
 */
public final class Index {
  public static final String PATH = "META-INF/statecast/index.txt";
  private static final String HEADER = "statecast-index 1";

  private final NavigableSet<String> classes = new TreeSet<>();
  private final NavigableSet<String> structSubclasses = new TreeSet<>();
  private final NavigableSet<String> joined = new TreeSet<>();
  private final NavigableSet<String> holderClasses = new TreeSet<>();
  private final NavigableSet<String> holderPackages = new TreeSet<>();
  private final Map<String, NavigableSet<String>> sections =
      new TreeMap<>(
          Map.of(
              "class",
              classes,
              "struct-subclass",
              structSubclasses,
              "joined",
              joined,
              "schema-class",
              holderClasses,
              "schema-package",
              holderPackages));

  private final boolean isStored;
  private boolean structsChanged;

  private Index(@Nullable String text) {
    isStored = text != null;
    List<String> lines = Objects.toString(text, "").lines().toList();
    // An index of another format counts as lost.
    for (String line : lines.indexOf(HEADER) == 0 ? lines : List.<String>of()) {
      String[] words = line.split(" ", 2);
      Set<String> section = sections.get(words[0]);
      if (section != null && words.length == 2 && SourceVersion.isName(words[1])) {
        section.add(words[1]);
      }
    }
  }

  public static Index read(Filer filer) {
    try (InputStream in =
        filer.getResource(StandardLocation.CLASS_OUTPUT, "", PATH).openInputStream()) {
      return new Index(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException | IllegalArgumentException absent) {
      return new Index(null);
    }
  }

  /**
   * Whether the stored index lists something that is gone, not marked, or whose code is displaced.
   */
  public static boolean isStale(Filer filer, Mirrors mirrors) {
    Index index = read(filer);
    return index.dropGone(mirrors)
        || index
            .types(mirrors)
            .anyMatch(
                type -> !ActorClasses.isBare(type) && GeneratedNames.isDisplaced(mirrors, type));
  }

  /** Whether an earlier compilation has left one. */
  public boolean isStored() {
    return isStored;
  }

  /** Whether the folder has or had a mark of its own. One that only has subclasses gets nothing. */
  public boolean hasMarks(Mirrors mirrors) {
    return isStored
        || !holderClasses.isEmpty()
        || !holderPackages.isEmpty()
        || types(mirrors)
            .anyMatch(type -> Mark.REPLICATED.isOn(type) || !ActorClasses.isBare(type));
  }

  /** Drops what is gone or not marked, and returns the classes that have to be read again. */
  public List<String> refresh(Mirrors mirrors) {
    dropGone(mirrors);
    // A struct's description holds its subclasses, and the schema alone holds a class without code.
    return types(mirrors)
        .filter(type -> structsChanged || ActorClasses.isBare(type))
        .map(Mirrors::name)
        .toList();
  }

  private Stream<TypeElement> types(Mirrors mirrors) {
    return classes.stream().map(mirrors::find).filter(Objects::nonNull);
  }

  /** Returns whether it dropped anything. */
  private boolean dropGone(Mirrors mirrors) {
    boolean dropped =
        structSubclasses.removeIf(
            name -> {
              TypeElement type = mirrors.find(name);
              return type == null || !ActorClasses.inherits(type, Mark.STRUCT);
            });
    structsChanged |= dropped;
    dropped |= joined.removeIf(name -> !Mark.isListed(mirrors.find(name)));
    dropped |= classes.removeIf(name -> Mark.of(mirrors.find(name)) == null);
    dropped |= holderClasses.removeIf(name -> !has(mirrors.find(name), Mark.SCHEMA));
    dropped |=
        holderPackages.removeIf(
            name -> !has(mirrors.elements().getPackageElement(name), Mark.SCHEMA));
    return dropped;
  }

  private static boolean has(@Nullable Element element, Mark mark) {
    return element != null && mark.isOn(element);
  }

  public void addClass(String name) {
    classes.add(name);
  }

  /** Notes a class of this compilation that has a struct class above it. */
  public void addStructSubclass(String name) {
    structSubclasses.add(name);
    structsChanged = true;
  }

  public List<String> structSubclasses() {
    return List.copyOf(structSubclasses);
  }

  /** Notes a class or a package that has {@code Schema}. */
  public void addHolder(Element holder) {
    (holder.getKind() == ElementKind.PACKAGE ? holderPackages : holderClasses)
        .add(((QualifiedNameable) holder).getQualifiedName().toString());
  }

  /** Notes the classes of a schema that this folder's schema hides. */
  public void join(List<String> names, Mirrors mirrors) {
    joined.clear();
    names.stream()
        .filter(name -> !classes.contains(name) && Mark.isListed(mirrors.find(name)))
        .forEach(joined::add);
  }

  public List<String> classes() {
    return List.copyOf(classes);
  }

  public List<String> joined() {
    return List.copyOf(joined);
  }

  public List<Element> holders(Mirrors mirrors) {
    return Stream.<Element>concat(
            holderPackages.stream().map(mirrors.elements()::getPackageElement),
            holderClasses.stream().map(mirrors::find))
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(HEADER).append('\n');
    sections.forEach(
        (section, names) ->
            names.forEach(name -> text.append(section).append(' ').append(name).append('\n')));
    return text.toString();
  }
}
