package dev.statecast.internal.schema;

import static dev.statecast.internal.schema.DescriptionException.quote;

/** Checks that a whole schema from outside, a peer's or a lock's, holds together. */
public final class Soundness {
  /** Names are copied into messages, so their size must not be a peer's choice. */
  private static final int MAX_LINE_CHARS = 4096;

  private Soundness() {}

  /** Reads a peer's description, or throws {@link DescriptionException}. */
  public static Description readPeer(String text) {
    for (String line : text.split("[\r\n]", -1)) {
      if (line.length() > MAX_LINE_CHARS) {
        throw new DescriptionException(
            quote(line) + " is longer than " + MAX_LINE_CHARS + " characters");
      }
    }
    Description description = Description.parse(text);
    for (Declaration declaration : description.declarations()) {
      if (declaration.isRemoved() || declaration.members().stream().anyMatch(Member::isRemoved)) {
        throw new DescriptionException(
            quote(declaration.name()) + " has a removed entry, which belongs in a lock file");
      }
    }
    check(description);
    return description;
  }

  static void check(Description description) {
    for (Declaration declaration : description.declarations()) {
      if (declaration.kind().isNumbered() == (declaration.number() == 0)) {
        throw new DescriptionException(
            declaration.kind().word()
                + " "
                + quote(declaration.name())
                + (declaration.number() == 0 ? " has no number" : " takes no number"));
      }
      Lineage.of(description, declaration).audience();
      String owner = declaration.attributes().get(Attributes.CLASS);
      if (owner != null) {
        description.require(Declaration.Kind.CLASS, owner);
      }
      for (Member member : declaration.members()) {
        Audience.of(member);
        member.namedTypes().forEach(description::require);
      }
    }
  }
}
