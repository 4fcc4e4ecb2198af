package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.check.Mistake;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The adapters and structs that jars on the compile class path offer. Each jar has a class that is
 * named after the package that it serves, since no compiler lets a processor search the class path.
 */
final class Libraries {
  private static final String PACKAGE = "dev.statecast.adapters.";

  private final Mirrors mirrors;
  private final Adapters adapters;
  private final Set<String> structs = new HashSet<>();
  private final Map<String, Boolean> servedPackages = new HashMap<>();

  Libraries(Mirrors mirrors) {
    this.mirrors = mirrors;
    this.adapters = new Adapters(mirrors);
  }

  /** Whether a library is there for the class's package, or one above it. */
  boolean serves(TypeElement type, Element user) {
    return load(mirrors.packageOf(type), user);
  }

  /** Of the libraries that {@link #serves} has found. */
  boolean hasStruct(TypeElement type) {
    return structs.contains(Mirrors.name(type));
  }

  /** Of the libraries that {@link #serves} has found. */
  Adapters.@Nullable Match adapterFor(TypeMirror type) {
    return adapters.find(type);
  }

  /** Whether an adapter would fit the class if its type arguments were known. */
  boolean adapts(TypeElement generic) {
    return adapters.adapts(generic);
  }

  private boolean load(String packageName, Element user) {
    Boolean served = servedPackages.get(packageName);
    if (served == null && !packageName.isEmpty()) {
      served = load(packageName.substring(0, Math.max(0, packageName.lastIndexOf('.'))), user);
      TypeElement library = mirrors.findNear(user, ClassName.get(PACKAGE + packageName, "Library"));
      if (library != null && Mark.LIBRARY.isOn(library)) {
        read(library);
        served = true;
      }
      servedPackages.put(packageName, served);
    }
    return served != null && served;
  }

  private void read(TypeElement library) {
    Mark.LIBRARY
        .presentClasses(library, "structs")
        .forEach(type -> structs.add(Mirrors.name(type)));
    for (DeclaredType adapter : Mark.LIBRARY.presentClasses(library, "adapters")) {
      try {
        adapters.add(adapter);
      } catch (Mistake mistake) {
        // The game's version of the library may lack the class that it adapts.
        if (!mistake.awaitsType()) {
          throw mistake.within(Mirrors.name(library));
        }
      }
    }
  }
}
