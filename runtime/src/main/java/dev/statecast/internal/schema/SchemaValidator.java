package dev.statecast.internal.schema;

import static dev.statecast.internal.schema.DescriptionException.quote;

import java.util.List;

/** Checks that a whole schema from outside, a peer's or a lock's, holds together. */
public final class SchemaValidator {
  /** Names are copied into messages, so their size must not be a peer's choice. */
  private static final int MAX_LINE_CHARS = 4096;

  private SchemaValidator() {}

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
    check(description, (subject, problem) -> problem);
    return description;
  }

  /** Adds to a problem the place of {@code Hero} or {@code Hero.gold}. */
  public interface Locator {
    DescriptionException locate(String subject, DescriptionException problem);
  }

  public static void check(Description description, Locator locator) {
    String subject = "";
    try {
      for (Declaration declaration : description.declarations()) {
        subject = declaration.name();
        checkHeader(description, declaration);
        for (Member member : declaration.members()) {
          subject = declaration.name() + "." + member.name();
          Audience.of(member);
          member.namedTypes().forEach(description::require);
        }
      }
      // Last, or a class would be blamed for its ancestor's line.
      for (Declaration declaration : description.declarations()) {
        subject = declaration.name();
        ClassHierarchy.of(description, declaration);
      }
    } catch (DescriptionException e) {
      throw locator.locate(subject, e);
    }
  }

  private static void checkHeader(Description description, Declaration declaration) {
    if (declaration.kind().isNumbered() == (declaration.number() == 0)) {
      String subject = declaration.kind().word() + " " + quote(declaration.name());
      throw new DescriptionException(
          subject + (declaration.number() == 0 ? " has no number" : " takes no number"));
    }
    Audience.of(declaration);
    for (String key : List.of(Attributes.EXTENDS, Attributes.CLASS)) {
      String named = declaration.attributes().get(key);
      if (named != null) {
        description.require(Declaration.Kind.CLASS, named);
      }
    }
  }
}
