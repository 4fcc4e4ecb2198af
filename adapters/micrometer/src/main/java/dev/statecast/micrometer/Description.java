package dev.statecast.micrometer;

import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a meter is called, and what it tells an operator. */
record Description(String name, String text, @Nullable String unit, Tags tags) {
  static Description meter(String name, String text) {
    return new Description("statecast." + name, text, null, Tags.empty());
  }

  Description inBytes() {
    return new Description(name, text, BaseUnits.BYTES, tags);
  }

  /** The value must come from the game's code or from ours, and never from a peer. */
  Description tag(String key, String value) {
    return new Description(name, text, unit, tags.and(key, value));
  }

  Description tag(String key, Enum<?> value) {
    return tag(key, value.name().toLowerCase(Locale.ROOT));
  }
}
