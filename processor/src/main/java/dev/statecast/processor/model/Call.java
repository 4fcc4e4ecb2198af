package dev.statecast.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * One of the game's methods or constructors.
 *
 * @param depth how many superclasses above the marked class it is declared
 * @param returns erased, as declared
 * @param parameters erased, as declared
 * @param visible whether generated code may call it by name
 */
public record Call(
    String name,
    int depth,
    TypeName returns,
    List<TypeName> parameters,
    boolean visible,
    boolean isProtected,
    boolean throwsChecked) {
  /** The same method, for where its generic signature would refuse a call by name. */
  public Call throughHandle() {
    return new Call(name, depth, returns, parameters, false, isProtected, throwsChecked);
  }
}
