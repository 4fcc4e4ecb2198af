package dev.statecast.internal.schema;

/** How much of a value each condition shows, to the owner and to everyone else. */
enum Audience {
  ALWAYS(Sees.EVERY_VALUE, Sees.EVERY_VALUE),
  SKIP_OWNER(Sees.EVERY_VALUE, Sees.EVERY_VALUE),
  INITIAL_OR_OWNER(Sees.EVERY_VALUE, Sees.FIRST_VALUE),
  INITIAL_ONLY(Sees.FIRST_VALUE, Sees.FIRST_VALUE),
  OWNER_ONLY(Sees.EVERY_VALUE, Sees.NOTHING),
  SERVER_ONLY(Sees.NOTHING, Sees.NOTHING);

  private enum Sees {
    NOTHING,
    FIRST_VALUE,
    EVERY_VALUE
  }

  private final Sees owner;
  private final Sees others;

  Audience(Sees owner, Sees others) {
    this.owner = owner;
    this.others = others;
  }

  static Audience of(Entity entity) {
    String condition = entity.attributes().get(Attributes.CONDITION);
    for (Audience audience : values()) {
      if (condition == null ? audience == ALWAYS : audience.name().equals(condition)) {
        return audience;
      }
    }
    throw new DescriptionException(
        DescriptionException.quote(String.valueOf(condition)) + " is not a condition");
  }

  /** A property's audience in a class that has a condition of its own. */
  Audience within(Audience ofClass) {
    return this == ALWAYS ? ofClass : this;
  }

  boolean showsMoreThan(Audience other) {
    return owner.compareTo(other.owner) > 0 || others.compareTo(other.others) > 0;
  }
}
