package dev.statecast.processor.read;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The names of parameters as their source has them. A class file lacks them without {@code -g} or
 * {@code -parameters}, so those that were asked for are kept from one compilation to the next.
 */
public final class ParameterNames {
  /** Where in the output folder they are kept. */
  public static final String PATH = "META-INF/statecast/parameters.txt";

  private static final String HEADER = "statecast-parameters 1";

  private final Mirrors mirrors;

  /** By signature, as in {@code game.Hero#move(float,float)}. */
  private final Map<String, List<String>> kept = new TreeMap<>();

  /** {@code text} is what {@link #text} gave in the last compilation, or is empty. */
  public ParameterNames(Mirrors mirrors, String text) {
    this.mirrors = mirrors;
    List<String> lines = text.lines().toList();
    // A text of another format counts as lost.
    for (String line : lines.indexOf(HEADER) == 0 ? lines : List.<String>of()) {
      List<String> words = List.of(line.split(" ", -1));
      if (line.contains("#")) {
        kept.put(words.get(0), words.subList(1, words.size()));
      }
    }
  }

  /** The names of a method's or a constructor's parameters, or null if nothing knows them. */
  public @Nullable List<String> of(ExecutableElement executable) {
    List<String> names =
        executable.getParameters().stream().map(each -> each.getSimpleName().toString()).toList();
    if (names.isEmpty()) {
      return names;
    }
    // Compilers make up arg0, arg1 and so on for a class file without names.
    if (IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("arg" + i))) {
      List<String> earlier = kept.get(signature(executable));
      return earlier != null && earlier.size() == names.size() ? earlier : null;
    }
    kept.put(signature(executable), names);
    return names;
  }

  /** What to keep for the next compilation: empty, or the names of all that still exists. */
  public String text() {
    StringBuilder lines = new StringBuilder();
    for (String signature : List.copyOf(kept.keySet())) {
      ExecutableElement executable = find(signature);
      List<String> names = executable == null ? null : of(executable);
      if (names != null) {
        lines.append(signature).append(' ').append(String.join(" ", names)).append('\n');
      }
    }
    return lines.isEmpty() ? "" : HEADER + "\n" + lines;
  }

  private @Nullable ExecutableElement find(String signature) {
    TypeElement owner = mirrors.find(signature.substring(0, signature.indexOf('#')));
    for (var member : owner == null ? List.of() : owner.getEnclosedElements()) {
      if (member instanceof ExecutableElement executable
          && signature.contains("#" + executable.getSimpleName() + "(")
          && signature(executable).equals(signature)) {
        return executable;
      }
    }
    return null;
  }

  private String signature(ExecutableElement executable) {
    String start =
        Mirrors.name((TypeElement) Objects.requireNonNull(executable.getEnclosingElement()))
            + "#"
            + executable.getSimpleName();
    return executable.getParameters().stream()
        .map(parameter -> nameOf(mirrors.types().erasure(parameter.asType())))
        .collect(Collectors.joining(",", start + "(", ")"));
  }

  /** A type's own text may have annotations, which class files do not always show. */
  private static String nameOf(TypeMirror erased) {
    return switch (erased.getKind()) {
      case ARRAY -> nameOf(((ArrayType) erased).getComponentType()) + "[]";
      case DECLARED -> Mirrors.name((DeclaredType) erased);
      default -> erased.getKind().name().toLowerCase(Locale.ROOT);
    };
  }
}
