package dev.statecast.processor.read;

import dev.statecast.processor.check.Findings;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Summary;
import javax.lang.model.element.TypeElement;

/** Reads the classes of one compilation, and those that it uses. */
public record ClassReaders(Mirrors mirrors, ParameterNames parameterNames, GeneratedNames names) {
  /** A class's model, which is complete only if the findings are clean. */
  public MarkedClass read(
      TypeElement type, TypeSupport types, Numbering numbering, Findings findings) {
    Numbering own = numbering.forClass(Mirrors.name(type), GeneratedClasses.stem(type));
    return new ClassReader(mirrors, types, own, parameterNames, names, findings, type).read();
  }

  /** The summary of a class that was compiled earlier. */
  public Summary summaryOfCompiled(TypeElement type) {
    // The generated code comes first, since a build tool may hide a class's private members.
    return ActorClasses.isBare(type) && GeneratedNames.existing(mirrors, type) == null
        ? read(type, new TypeSupport(mirrors), Numbering.BY_NAME, new Findings()).summary()
        : GeneratedClasses.summary(mirrors, type);
  }
}
