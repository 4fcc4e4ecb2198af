package dev.statecast.internal.schema;

/** A description's conditions. The processor has no {@code Condition} on its class path. */
public enum Audience {
  ALWAYS,
  SKIP_OWNER,
  INITIAL_OR_OWNER,
  INITIAL_ONLY,
  OWNER_ONLY,
  SERVER_ONLY;

  public static Audience of(Entity entity) {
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
  public Audience within(Audience ofClass) {
    return this == ALWAYS ? ofClass : this;
  }

  public boolean showsMoreThan(Audience other) {
    return shown(true) > other.shown(true) || shown(false) > other.shown(false);
  }

  /** 0 for nothing, 1 for the first value, and 2 for every value. */
  private int shown(boolean toOwner) {
    return switch (this) {
      case ALWAYS, SKIP_OWNER -> 2;
      case INITIAL_OR_OWNER -> toOwner ? 2 : 1;
      case INITIAL_ONLY -> 1;
      case OWNER_ONLY -> toOwner ? 2 : 0;
      case SERVER_ONLY -> 0;
    };
  }
}
