package dev.statecast.internal.model;

import dev.statecast.generated.EventType;
import dev.statecast.internal.schema.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A schema's events and RPCs, with their numbers. */
public final class CallTable {
  private final Map<Integer, CallSource> events;
  private final Map<Integer, CallSource> procedures;
  private final Map<CallSource, Integer> numbers = new LinkedHashMap<>();
  private final Map<Class<?>, EventSource<?>> eventsByClass = new HashMap<>();

  /** Both maps hold what generated code lists, by number. Each value is a {@link CallSource}. */
  public CallTable(Map<Integer, EventType<?>> events, Map<Integer, ?> procedures) {
    this.events = index(events);
    this.procedures = index(procedures);
    events.values().forEach(event -> eventsByClass.put(event.type(), (EventSource<?>) event));
  }

  public @Nullable CallSource event(int number) {
    return events.get(number);
  }

  public @Nullable CallSource procedure(int number) {
    return procedures.get(number);
  }

  /** The event of a record class, or an exception that says why there is none. */
  public EventSource<?> requireEvent(Class<?> type) {
    EventSource<?> event = eventsByClass.get(type);
    if (event == null) {
      throw new IllegalArgumentException(
          type.getName()
              + " is not an event of this schema; mark the record @ReplicatedEvent, and rebuild the project");
    }
    return event;
  }

  public int numberOf(CallSource source) {
    Integer number = numbers.get(source);
    if (number == null) {
      throw new IllegalArgumentException(
          source + " is not in this world's schema; rebuild the project");
    }
    return number;
  }

  public Set<CallSource> sources() {
    return numbers.keySet();
  }

  /** The events and RPCs, numbered, and the value types that they reach. */
  List<Declaration> declarations(Listing listing) {
    List<Declaration> all = new ArrayList<>();
    numbers.forEach(
        (source, number) -> {
          all.add(listing.of(source.declaration, number));
          all.addAll(source.description.valueTypesOf(source.declaration).values());
        });
    return all;
  }

  private Map<Integer, CallSource> index(Map<Integer, ?> generated) {
    Map<Integer, CallSource> sources = new HashMap<>();
    generated.forEach(
        (number, source) -> {
          sources.put(number, (CallSource) source);
          numbers.put((CallSource) source, number);
        });
    return sources;
  }
}
