package dev.statecast.processor.build;

import dev.statecast.processor.read.GeneratedClasses;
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
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The marked classes of an output folder. It is kept in that folder, so that a compilation of only
 * the changed files still knows the others.
 */
public final class Index {
  public static final String PATH = "META-INF/statecast/index.txt";
  private static final String HEADER = "statecast-index 1";

  private final NavigableSet<String> classes = new TreeSet<>();
  private final NavigableSet<String> joined = new TreeSet<>();
  private final NavigableSet<String> holderClasses = new TreeSet<>();
  private final NavigableSet<String> holderPackages = new TreeSet<>();
  private final Map<String, NavigableSet<String>> sections =
      new TreeMap<>(
          Map.of(
              "class",
              classes,
              "joined",
              joined,
              "schema-class",
              holderClasses,
              "schema-package",
              holderPackages));

  private Index(@Nullable String text) {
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

  /** Whether the stored index lists something that is gone or no longer marked. */
  public static boolean isStale(Filer filer, Mirrors mirrors) {
    return read(filer).dropGone(mirrors);
  }

  /** Drops what is gone or no longer marked, and returns the classes that lack generated code. */
  public List<String> refresh(Mirrors mirrors, Set<String> inThisRound) {
    dropGone(mirrors);
    return classes.stream()
        .filter(name -> !inThisRound.contains(name))
        .filter(
            name -> !GeneratedClasses.exist(mirrors, Objects.requireNonNull(mirrors.find(name))))
        .toList();
  }

  /** Returns whether it dropped anything. */
  private boolean dropGone(Mirrors mirrors) {
    boolean dropped = joined.removeIf(name -> !Mark.isListed(mirrors.find(name)));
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
