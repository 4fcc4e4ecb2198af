package dev.statecast.sample.data;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a data file's entries into templates, and checks each number and each name. */
final class DataReader {
  private static final int MAX_AMOUNT = 1_000_000;
  private static final int MAX_DISTANCE = 25;
  private static final int MAX_SECONDS = 3_600;
  private static final int MAX_STYLES = 16;
  private static final int MAX_CAMP = 1_000;
  private static final int MIN_ZONE = 20;
  private static final int MAX_ZONE = 10_000;

  private final Entry root;
  private final List<String> attributes;

  /** The names that each section declares. */
  private final Map<String, Set<String>> declared = new HashMap<>();

  DataReader(Entry root) {
    this.root =
        root.withKeys(
            "attributes", "factions", "races", "classes", "items", "spells", "quests", "zones");
    attributes = attributeNames(root.get("attributes"));
  }

  GameData read() {
    if (namesIn("factions").size() > GameData.MAX_FACTIONS) {
      throw root.get("factions").mistake("has more than " + GameData.MAX_FACTIONS);
    }
    GameData data =
        new GameData(
            attributes,
            root.get("factions").map(this::faction),
            root.get("races").map(this::race),
            root.get("classes").map(this::profession),
            root.get("items").map(DataReader::item),
            root.get("spells").map(this::spell),
            root.get("quests").map(this::quest),
            root.get("zones").map(this::zone));
    if (data.races().values().stream().noneMatch(Race::playable)) {
      throw root.get("races").mistake("needs one that is playable");
    } else if (data.classes().values().stream().noneMatch(Profession::playable)) {
      throw root.get("classes").mistake("needs one that is playable");
    } else if (data.zones().isEmpty()) {
      throw root.get("zones").mistake("needs at least one");
    }
    return data;
  }

  private static List<String> attributeNames(Entry entry) {
    List<String> names = entry.list(Entry::name);
    if (names.size() > GameData.MAX_ATTRIBUTES) {
      throw entry.mistake("has more than " + GameData.MAX_ATTRIBUTES);
    } else if (Set.copyOf(names).size() < names.size()) {
      throw entry.mistake("has a name twice");
    } else if (!names.containsAll(GameData.VITALS)) {
      throw entry.mistake("must include " + GameData.VITALS);
    }
    return names;
  }

  private Faction faction(String name, Entry entry) {
    entry.withKeys("ratings");
    return new Faction(name, numbers(entry, "ratings", namesIn("factions"), Faction.MAX_RATING));
  }

  private Race race(String name, Entry entry) {
    entry.withKeys("playable", "faction", "aggressiveness", "attributes", "looks", "body");
    entry.get("attributes").withKeys(attributes).get("health").number(1, MAX_AMOUNT);
    Entry body = entry.get("body").withKeys("shape", "colour", "tameable", "rideable");
    return new Race(
        name,
        entry.flag("playable"),
        entry.get("faction").oneOf(namesIn("factions")),
        entry.number("aggressiveness", 0, MAX_DISTANCE),
        numbers(entry, "attributes", attributes, MAX_AMOUNT),
        entry.find("looks").map(DataReader::looks).orElse(AllowedLooks.PLAIN),
        new Body(
            body.get("shape").constant(Body.Build.class),
            body.get("colour").colour(),
            body.flag("tameable"),
            body.flag("rideable")));
  }

  private Profession profession(String name, Entry entry) {
    entry.withKeys(
        "playable", "faction", "aggressiveness", "attributes", "looks", "items", "spells");
    return new Profession(
        name,
        entry.flag("playable"),
        entry.find("faction").map(faction -> faction.oneOf(namesIn("factions"))).orElse(null),
        entry.number("aggressiveness", 0, MAX_DISTANCE),
        numbers(entry, "attributes", attributes, MAX_AMOUNT),
        entry.find("looks").map(DataReader::looks).orElse(null),
        references(entry, "items"),
        references(entry, "spells"));
  }

  private static AllowedLooks looks(Entry entry) {
    entry.withKeys("genders", "faces", "hairs", "beards");
    List<Looks.Gender> genders = entry.get("genders").list(e -> e.constant(Looks.Gender.class));
    if (genders.isEmpty()) {
      throw entry.get("genders").mistake("needs at least one");
    }
    return new AllowedLooks(
        genders,
        entry.number("faces", 1, MAX_STYLES),
        entry.number("hairs", 1, MAX_STYLES),
        entry.number("beards", 1, MAX_STYLES));
  }

  private static ItemKind item(String name, Entry entry) {
    entry.withKeys("slot", "power", "price", "colour");
    return new ItemKind(
        name,
        entry.get("slot").constant(ItemKind.Slot.class),
        entry.number("power", 0, MAX_AMOUNT),
        entry.number("price", 0, MAX_AMOUNT),
        entry.get("colour").colour());
  }

  private Spell spell(String name, Entry entry) {
    entry.withKeys(
        "attribute", "amount", "seconds", "energy", "recharge", "range", "price", "colour");
    return new Spell(
        name,
        entry.get("attribute").oneOf(attributes),
        entry.get("amount").number(-MAX_AMOUNT, MAX_AMOUNT),
        entry.number("seconds", 0, MAX_SECONDS),
        entry.number("energy", 0, MAX_AMOUNT),
        entry.number("recharge", 0, MAX_SECONDS),
        entry.number("range", 0, MAX_DISTANCE),
        entry.number("price", 0, MAX_AMOUNT),
        entry.get("colour").colour());
  }

  private Quest quest(String name, Entry entry) {
    entry.withKeys("prey", "count", "experience", "gold");
    return new Quest(
        name,
        entry.get("prey").oneOf(namesIn("races")),
        entry.number("count", 1, MAX_AMOUNT),
        entry.number("experience", 0, MAX_AMOUNT),
        entry.number("gold", 0, MAX_AMOUNT));
  }

  private ZonePlan zone(String name, Entry entry) {
    entry.withKeys("size", "colour", "shrine", "portals", "camps");
    int size = entry.get("size").number(MIN_ZONE, MAX_ZONE);
    return new ZonePlan(
        name,
        size,
        entry.get("colour").colour(),
        spot(entry.get("shrine"), size),
        entry
            .find("portals")
            .map(portals -> portals.withKeys(namesIn("zones")).map((to, at) -> spot(at, size)))
            .orElse(Map.of()),
        entry.find("camps").map(camps -> camps.list(camp -> camp(camp, size))).orElse(List.of()));
  }

  private ZonePlan.Camp camp(Entry entry, int zoneSize) {
    entry.withKeys("race", "class", "count", "centre", "radius", "pet");
    return new ZonePlan.Camp(
        entry.get("race").oneOf(namesIn("races")),
        entry.get("class").oneOf(namesIn("classes")),
        entry.number("count", 1, MAX_CAMP),
        spot(entry.get("centre"), zoneSize),
        entry.number("radius", 0, zoneSize),
        entry.find("pet").map(pet -> pet.oneOf(namesIn("races"))).orElse(null));
  }

  private static Spot spot(Entry entry, int zoneSize) {
    entry.withKeys("x", "y");
    return new Spot(entry.get("x").number(0, zoneSize), entry.get("y").number(0, zoneSize));
  }

  private static Map<String, Integer> numbers(
      Entry parent, String key, Collection<String> names, int max) {
    return parent
        .find(key)
        .map(numbers -> numbers.withKeys(names).map((name, number) -> number.number(0, max)))
        .orElse(Map.of());
  }

  private List<String> references(Entry parent, String section) {
    return parent
        .find(section)
        .map(names -> names.list(name -> name.oneOf(namesIn(section))))
        .orElse(List.of());
  }

  private Set<String> namesIn(String section) {
    return declared.computeIfAbsent(section, key -> root.get(key).entries().keySet());
  }
}
