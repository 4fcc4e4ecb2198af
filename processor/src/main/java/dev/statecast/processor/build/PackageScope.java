package dev.statecast.processor.build;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.write.JavaText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;

/** The names that a package's own classes hide from the code generated beside them. */
final class PackageScope {
  /** What generated code may name in {@code java.lang}. */
  private static final List<String> JAVA_LANG =
      List.of(
          "Boolean Byte Character Class Double Error Float IllegalAccessException IllegalStateException Integer Long Object Override ReflectiveOperationException RuntimeException Short String SuppressWarnings Thread Throwable"
              .split(" ", -1));

  /** How the qualified names start that generated code may use for its own ends. */
  private static final List<String> LIBRARIES =
      List.of("dev.statecast.", "java.io.", "java.lang.", "java.util.");

  private final Mirrors mirrors;
  private final String packageName;
  private final Map<String, Boolean> declared = new HashMap<>();

  PackageScope(Mirrors mirrors, String packageName) {
    this.mirrors = mirrors;
    this.packageName = packageName;
  }

  /**
   * The text of a generated class that names these classes of the game. Throws if it needs a
   * qualified name whose package is hidden by a class, which Java has no way around.
   */
  String print(TypeSpec type, List<ClassName> named, Element near) {
    String text =
        JavaText.of(
            packageName,
            type,
            JAVA_LANG.stream().filter(name -> declares(name, near)).toArray(String[]::new));
    List<String> qualified = new ArrayList<>(LIBRARIES);
    Set<String> simpleNames = new HashSet<>();
    for (ClassName name : named) {
      simpleNames.add(name.simpleName());
      if (!name.packageName().isEmpty()) {
        qualified.add(name.canonicalName());
      }
    }
    for (String name : qualified) {
      String root = name.substring(0, name.indexOf('.'));
      if ((simpleNames.contains(root) || declares(root, near)) && JavaText.hasInCode(text, name)) {
        throw new Mistake(Problem.HIDDEN_PACKAGE, root, type.name());
      }
    }
    return text;
  }

  private boolean declares(String simpleName, Element near) {
    return declared.computeIfAbsent(
        simpleName, key -> mirrors.findNear(near, ClassName.get(packageName, key)) != null);
  }
}
