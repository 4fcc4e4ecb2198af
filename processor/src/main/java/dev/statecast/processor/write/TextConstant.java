package dev.statecast.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import dev.statecast.internal.schema.Description;
import dev.statecast.processor.model.Summary;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Lines of text as {@code NAME}, and {@code NAME_2} and so on if one constant cannot hold them. */
final class TextConstant {
  /** A constant holds 65,535 bytes, and a char takes at most three. */
  private static final int MAX_CHARS = 21_000;

  private final List<FieldSpec> pieces = new ArrayList<>();

  private TextConstant(String name, String javadoc, List<String> lines) {
    StringBuilder piece = new StringBuilder();
    for (String line : lines) {
      if (!piece.isEmpty() && piece.length() + line.length() >= MAX_CHARS) {
        add(name, javadoc, piece.toString());
        piece.setLength(0);
      }
      piece.append(line).append('\n');
    }
    if (!piece.isEmpty()) {
      add(name, javadoc, piece.toString());
    }
  }

  /** All of a marked class but its RPCs. */
  static TextConstant description(Summary summary) {
    return description(summary.partFor(List.of(summary.declaration())));
  }

  static TextConstant description(Description description) {
    return new TextConstant(
        Summary.DESCRIPTION,
        "The names, numbers and wire types, as peers and other modules know them.\n",
        description.toString().lines().toList());
  }

  static TextConstant uses(List<String> names) {
    return new TextConstant(
        Summary.USES,
        "The marked classes that come with this one, for the processor in other modules.\n",
        names);
  }

  static TextConstant rpcs(Summary layer) {
    return new TextConstant(
        Summary.RPCS,
        "The methods that have stubs, for the processor in other modules.\n",
        layer.rpcs().stream().map(layer::methodOf).toList());
  }

  private void add(String name, String javadoc, String text) {
    boolean first = pieces.isEmpty();
    pieces.add(
        FieldSpec.builder(
                String.class,
                first ? name : name + "_" + (pieces.size() + 1),
                Modifier.STATIC,
                Modifier.FINAL)
            .addJavadoc(first ? javadoc : "The text goes on.\n")
            .initializer("\"\"\"\n$>$>$L\"\"\"$<$<", text)
            .build());
  }

  List<FieldSpec> fields() {
    return pieces;
  }

  /** As arguments: the pieces, and the descriptions of the struct classes that they reach. */
  CodeBlock with(List<Summary> structs) {
    CodeBlock.Builder texts = joinedBy(", ").toBuilder();
    structs.forEach(struct -> texts.add(",$W$T.description()", struct.generated()));
    return texts.build();
  }

  /** The names of the pieces, with a separator between them. */
  CodeBlock joinedBy(String separator) {
    return pieces.stream()
        .map(piece -> CodeBlock.of("$N", piece))
        .collect(CodeBlock.joining(separator));
  }
}
