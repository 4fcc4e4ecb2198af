package dev.statecast.processor.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;

/** Gives a class or an event another name, and with it the RPCs that are named after it. */
public record Renaming(String from, String to) {
  public Renaming inverse() {
    return new Renaming(to, from);
  }

  public String apply(String name) {
    return name.equals(from) || name.startsWith(from + "$")
        ? to + name.substring(from.length())
        : name;
  }

  /** For the declarations of one class's summary. */
  public Declaration apply(Declaration declaration) {
    if (!declaration.kind().isNumbered()) {
      return declaration;
    }
    Attributes attributes = declaration.attributes();
    if (declaration.kind() == Declaration.Kind.RPC) {
      attributes =
          attributes
              .with(Attributes.CLASS, to)
              .without(Attributes.FORMERLY)
              .withFormerNames(declaration.formerNames().stream().map(this::apply).toList());
    }
    return declaration.with(attributes, declaration.members()).withName(apply(declaration.name()));
  }
}
