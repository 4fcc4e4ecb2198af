package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lines of text as {@code NAME}, and {@code NAME_2} and so on if one constant cannot hold them. */
final class TextConstant {
  /** A constant holds 65,535 bytes, and a char takes at most three. */
  private static final int MAX_CHARS = 21_000;

  /** A text of up to so many chars reads well as a plain string. */
  private static final int SHORT = 64;

  private static final ClassName STRING = ClassName.get(String.class);

  private final Map<String, List<String>> pieces = new LinkedHashMap<>();

  private TextConstant(String name, List<String> lines) {
    List<String> piece = new ArrayList<>();
    int chars = 0;
    for (String line : lines) {
      if (pieces.isEmpty() || chars + line.length() >= MAX_CHARS) {
        piece = new ArrayList<>();
        chars = 0;
        pieces.put(pieces.isEmpty() ? name : name + "_" + (pieces.size() + 1), piece);
      }
      piece.add(line);
      chars += line.length() + 1;
    }
  }

  /** All of a marked class but its RPCs. */
  static TextConstant description(Summary summary) {
    // No member of a struct leads to what it adds to its parent.
    return description(
        summary.isStruct()
            ? summary.description()
            : summary.partFor(List.of(summary.declaration())));
  }

  static TextConstant description(Description description) {
    return new TextConstant(Summary.DESCRIPTION, description.toString().lines().toList());
  }

  /** The marked classes that come with a class. */
  static TextConstant uses(List<String> names) {
    return new TextConstant(Summary.USES, names);
  }

  /** What only a schema can say of its classes. */
  static TextConstant listing(List<Declaration> declarations) {
    return new TextConstant(
        Summary.LISTING, declarations.stream().flatMap(each -> each.toString().lines()).toList());
  }

  static TextConstant subclasses(List<String> names) {
    return new TextConstant(Summary.SUBCLASSES, names);
  }

  /** The constants by which the processor knows a marked class in a later compilation. */
  static Block summary(Summary summary, TextConstant description) {
    return new Block()
        .line("// What peers and other modules know of the class.")
        .line("static final int $L = $L;", Summary.CODE_VERSION, Api.CODE_VERSION)
        .add(uses(summary.uses()).fields())
        .add(new TextConstant(Summary.ADAPTERS, summary.adapters()).fields())
        .add(
            new TextConstant(Summary.RPCS, summary.rpcs().stream().map(summary::methodOf).toList())
                .fields())
        .add(description.fields());
  }

  Block fields() {
    Block fields = new Block();
    pieces.forEach(
        (name, lines) -> {
          String text = String.join("\n", lines) + "\n";
          if (text.length() <= SHORT && !name.startsWith(Summary.DESCRIPTION)) {
            fields.line("static final $T $L = $S;", STRING, name, text);
          } else {
            fields.line("static final $T $L = \"\"\"", STRING, name);
            lines.forEach(fields::text);
            fields.text("\"\"\";");
          }
        });
    return fields;
  }

  /** The pieces as arguments. They are qualified, since an initializer above them may need them. */
  Code in(ClassName holder) {
    return Code.join(
        pieces.keySet().stream().map(name -> Code.of("$T.$L", holder, name)).toList(), ", ");
  }

  /** As {@link #in}, and then the descriptions of the struct classes that they reach. */
  Code with(ClassName holder, List<Summary> structs) {
    List<Code> texts = new ArrayList<>(List.of(in(holder)));
    structs.forEach(struct -> texts.add(Code.of("$T.description()", struct.generated())));
    return Code.join(texts, ", ");
  }

  /** The whole text, for a method of the class that holds it. */
  Code whole() {
    Code names = Code.join(List.copyOf(pieces.keySet()), ", ");
    return pieces.size() == 1 ? names : Code.of("$T.join(\"\", $L)", STRING, names);
  }
}
