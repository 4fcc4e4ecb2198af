package dev.statecast.processor.code;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * How one file spells its classes. A simple name goes to the class of the file's own package, or
 * else to the first that is used. The others are qualified.
 */
final class Imports {
  private final ClassName file;
  private final PackageNames neighbours;

  /** For the simple name of each top-level class, the package that has it in this file. */
  private final Map<String, String> packages = new HashMap<>();

  private boolean mustRespell;

  Imports(ClassName file, PackageNames neighbours) {
    this.file = file;
    this.neighbours = neighbours;
    packages.put(file.simpleName(), file.packageName());
  }

  /**
   * Whether a spelling so far may be wrong for a class that came later. All classes are known by
   * then, so a second printing is right.
   */
  boolean mustRespell() {
    return mustRespell;
  }

  /** Throws if it needs a package that a class hides, which Java has no way around. */
  String spell(ClassName name) {
    String packageName = name.packageName();
    String top = name.topLevelClassName().simpleName();
    String holder = packages.putIfAbsent(top, packageName);
    if (holder != null && !holder.equals(packageName)) {
      mustRespell = true;
      if (!packageName.isEmpty() && !packageName.equals(file.packageName())) {
        return qualified(name);
      }
      packages.put(top, packageName);
    }
    return name.canonicalName().substring(packageName.isEmpty() ? 0 : packageName.length() + 1);
  }

  private String qualified(ClassName name) {
    String root = name.packageName().split("\\.", 2)[0];
    if (packages.containsKey(root) || neighbours.declares(root)) {
      throw new Mistake(Problem.HIDDEN_PACKAGE, root, file.simpleName());
    }
    return name.canonicalName();
  }

  /** The package and the imports, each followed by an empty line. */
  String header() {
    SortedSet<String> imported = new TreeSet<>();
    packages.forEach(
        (simpleName, packageName) -> {
          boolean isImplicit =
              List.of("", file.packageName()).contains(packageName)
                  || (packageName.equals("java.lang") && !neighbours.declares(simpleName));
          if (!isImplicit) {
            imported.add(packageName + "." + simpleName);
          }
        });
    StringBuilder header = new StringBuilder();
    if (!file.packageName().isEmpty()) {
      header.append("package ").append(file.packageName()).append(";\n\n");
    }
    imported.forEach(name -> header.append("import ").append(name).append(";\n"));
    return header.append(imported.isEmpty() ? "" : "\n").toString();
  }
}
