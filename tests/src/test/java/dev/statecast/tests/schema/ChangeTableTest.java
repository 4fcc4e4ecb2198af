package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.SchemaChanges;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.node.NodePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Makes each change of the table in docs/reference/lock-file.md, and checks what its row says. */
@Tag("slow")
class ChangeTableTest {
  private static final String RELEASED =
      """
      @Replicated class Actor { @ReplicatedProperty float x = 1; }
      @Replicated class Prop {}
      @Replicated class Hero extends Actor {
        @ReplicatedProperty int health = 7;
        @ReplicatedProperty Integer rank = 2;
        @ReplicatedProperty(condition = Condition.OWNER_ONLY) int gold = 9;
        @ReplicatedProperty Mode mode = Mode.RUN;
        @ReplicatedProperty List<Item> bag = new ArrayList<>(List.of(new Item(3, "axe")));
        @ReplicatedProperty Order order = new Walk(4);
      }
      @Replicated(netId = 1) class Match {
        @ReplicatedProperty Hero winner;
        @ReplicatedProperty java.time.Instant start;
        @Rpc(To.AUTHORITY) void vote(short map) {}
        @Rpc(To.OWNER) void kick() {}
        @Rpc(value = To.AUTHORITY, anyone = true) void bet(int stake, int odds) {}
      }
      @ReplicatedEvent record Chat(String text) {}
      @Replicated(condition = Condition.SERVER_ONLY) class Trap {}
      enum Mode { IDLE, RUN }
      record Item(int count, String name) {}
      sealed interface Order {}
      record Walk(int to) implements Order {}
      """;

  /** For each row, its edit and what the lock reports. */
  private static final Map<String, Edit> EDITS = new LinkedHashMap<>();

  static {
    edit("Reorder properties, constants or components")
        .replace("IDLE, RUN", "RUN, IDLE")
        .replace("int count, String name", "String name, int count")
        .replace("3, \"axe\"", "\"axe\", 3")
        .replace("@ReplicatedProperty int health = 7;", "")
        .replace("new Walk(4);", "new Walk(4); @ReplicatedProperty int health = 7;");
    edit("Change an initializer, a visibility or `onChange`")
        .replace(
            " int health = 7;", "(onChange = \"hurt\") private int health = 8; void hurt() {}");
    edit(
            "Add, change or remove a `precision`",
            "Actor.x changed its \"precision\" from the default to 0.25")
        .replace(" float x", "(precision = 0.25) float x");
    edit("Swap an array and a `List`")
        .replace("List<Item> bag = new ArrayList<>(List.of(", "Item[] bag = {((")
        .replace("\"axe\")));", "\"axe\")))};");
    edit("Add a class", "Bat was added")
        .replace("enum Mode", "@Replicated class Bat extends Actor {} enum Mode");
    edit(
            "Add a property, component, constant or case",
            "Hero.age was added",
            "game.Item.colour was added",
            "game.Mode.DASH was added",
            "game.Order.Stop was added")
        .replace("health = 7", "age = 5, health = 7")
        .replace("Item(int", "Item(int colour, int")
        .replace("Item(3", "Item(6, 3")
        .replace("IDLE", "DASH, IDLE")
        .replace("record Walk", "record Stop() implements Order {} record Walk");
    edit("Remove a class", "Prop was removed").replace("@Replicated class Prop {}", "");
    edit(
            "Remove a property, component or constant",
            "Hero.health was removed",
            "game.Item.count was removed",
            "game.Mode.IDLE was removed")
        .replace("@ReplicatedProperty int health = 7;", "")
        .replace("int count, ", "")
        .replace("3, ", "")
        .replace("IDLE, ", "");
    edit(
            "Rename with `formerly` or `@Formerly`",
            "Thing was renamed from Actor",
            "Hero.life was renamed from health",
            "game.Item.amount was renamed from count",
            "game.Mode.REST was renamed from IDLE")
        .replace("Actor", "Thing")
        .replace(" class Thing", "(formerly = \"Actor\") class Thing")
        .replace(" int health", "(formerly = \"health\") int life")
        .replace("int count", "@Formerly(\"count\") int amount")
        .replace("IDLE", "@Formerly(\"IDLE\") REST");
    edit(
            "Rename without them: a removal and an addition",
            "Hero.health was removed",
            "Hero.life was added")
        .replace("health", "life");
    edit(
            "Rename an enum, record or struct",
            "Hero.bag changed its type from list<struct:game.Item> to list<struct:game.Gear>")
        .replace("Item", "Gear");
    edit(
            "Move a property to another class: a removal and an addition",
            "Hero.health was removed",
            "Actor.health was added")
        .replace("@ReplicatedProperty int health = 7;", "")
        .replace("x = 1;", "x = 1; @ReplicatedProperty int health;");
    edit(
            "Widen along `byte`, `short`, `int`, `long`",
            "Hero.health changed its type from int to long",
            "game.Item.count changed its type from int to long")
        .replace("int health", "long health")
        .replace("int count", "long count");
    edit("Box a primitive", "Hero.health changed its type from int to int?")
        .replace("int health", "Integer health");
    edit(
            "Show a property to fewer peers",
            "Hero.health changed its condition from ALWAYS to OWNER_ONLY")
        .replace(" int health", "(condition = Condition.OWNER_ONLY) int health");
    edit(
            "Show a property to more peers",
            "Hero.gold changed its condition from OWNER_ONLY to ALWAYS, which shows more than before")
        .replace("OWNER_ONLY", "ALWAYS");
    edit(
            "Move a property to a superclass or a subclass, and show it to more peers",
            "Hero.gold was removed",
            "Actor.gold was added",
            "Actor.gold is ALWAYS and takes the place of Hero.gold, which was OWNER_ONLY")
        .replace("@ReplicatedProperty(condition = Condition.OWNER_ONLY) int gold = 9;", "")
        .replace("x = 1;", "x = 1; @ReplicatedProperty int gold;");
    edit("Change the class that a reference holds").replace("Hero winner", "Prop winner");
    edit(
            "Swap an `Instant`, a `Duration` and a record with their fields",
            "Match.start changed its type from struct:java.time.Instant to struct:java.time.Duration")
        .replace("Instant start", "Duration start");
    edit("Show a class to fewer peers", "Prop changed its condition from ALWAYS to OWNER_ONLY")
        .replace(" class Prop", "(condition = Condition.OWNER_ONLY) class Prop");
    edit(
            "Show a class to more peers",
            "Trap changed its condition from SERVER_ONLY to OWNER_ONLY, which shows more than before")
        .replace("SERVER_ONLY", "OWNER_ONLY");
    edit(
            "Change `dormant`, `component` or `save`",
            "Hero.rank changed its \"save\" from the default to false",
            "Match.winner changed its \"component\" from the default to true")
        .replace(" class Prop", "(dormant = true) class Prop")
        .replace(" Integer rank", "(save = false) Integer rank")
        .replace(" Hero winner", "(component = true) Hero winner");
    edit(
            "Add or remove an event, an RPC or a predicted method",
            "Chat was removed",
            "Alarm was added",
            "Match$vote was removed",
            "Match$pause was added")
        .replace("Chat", "Alarm")
        .replace("vote", "pause");
    edit(
            "Rename one of those with `formerly`, or a method's class",
            "Say was renamed from Chat",
            "Round was renamed from Match",
            "Round$bet was renamed from Match$bet",
            "Round$kick was renamed from Match$kick",
            "Round$pick was renamed from Match$vote")
        .replace(" record Chat", "(formerly = \"Chat\") record Say")
        .replace(") class Match", ", formerly = \"Match\") class Round")
        .replace("To.AUTHORITY) void vote", "value = To.AUTHORITY, formerly = \"vote\") void pick");
    edit(
            "Add a last parameter or a result to an RPC",
            "Match$vote.arg2 was added",
            "Match$vote.result was added")
        .replace("void vote(short map) {}", "boolean vote(short map, String why) { return true; }");
    edit("Rename a parameter").replace("short map", "short arena");
    edit(
            "Change `reliable`, or close an RPC to `anyone`",
            "Chat changed its \"reliable\" from the default to false",
            "Match$bet changed its \"anyone\" from true to the default")
        .replace(" record Chat", "(reliable = false) record Chat")
        .replace(", anyone = true", "");
    edit(
            "Open an RPC to `anyone`",
            "Match$vote changed its \"anyone\" from the default to true, which lets more peers call it")
        .replace("(To.AUTHORITY", "(value = To.AUTHORITY, anyone = true");
    edit(
            "Swap or shift an RPC's parameters of one type",
            "Match$bet has \"odds\" as arg1 instead of arg2 and \"stake\" as arg2 instead of arg1,"
                + " and arguments go by position")
        .replace("int stake, int odds", "int odds, int stake");
    edit(
            "Turn an RPC into a predicted method of the same name, or back",
            "Match$kick changed from an RPC to a predicted method")
        .replace(
            "@Rpc(To.OWNER) void kick()",
            "@Predicted void kick(dev.statecast.prediction.Step step)");
    edit("Send an RPC `To` another place", "Match$vote changed its \"to\" from AUTHORITY to OWNER")
        .replace("(To.AUTHORITY", "(To.OWNER");
    edit(
            "Put a parameter of another type before an RPC's others",
            "Match$vote.arg1 changed its type from short to string",
            "Match$vote.arg2 was added",
            "Match$vote has \"map\" as arg2 instead of arg1, and arguments go by position")
        .replace("short map", "String why, short map");
    edit("Narrow an integer", "Hero.health changed its type from int to short")
        .replace("int health", "short health");
    edit("Unbox a primitive", "Hero.rank changed its type from int? to int")
        .replace("Integer rank", "int rank");
    edit(
            "Put a new class without properties above a class",
            "Hero changed its superclass from Actor to Pawn",
            "Pawn was added")
        .replace("Hero extends Actor", "Pawn extends Actor {} @Replicated class Hero extends Pawn");
    edit(
            "Put a new class with properties above a class",
            "Hero changed its superclass from Actor to Pawn",
            "Pawn was added")
        .replace(
            "Hero extends Actor",
            "Pawn extends Actor { @ReplicatedProperty int speed; } @Replicated class Hero extends Pawn");
    edit("Extend another existing class", "Hero changed its superclass from Actor to Prop")
        .replace("extends Actor", "extends Prop");
    edit(
            "Any other change of type, such as `float` to `double` or `List` to `Set`",
            "Actor.x changed its type from float to double",
            "Hero.bag changed its type from list<struct:game.Item> to set<struct:game.Item>")
        .replace("float x", "double x")
        .replace("List<Item> bag = new ArrayList", "Set<Item> bag = new HashSet");
    edit(
            "Add, change or remove a fixed NetId",
            "Match changed its fixed NetId from 1 to none",
            "Prop changed its fixed NetId from none to 2")
        .replace("(netId = 1)", "")
        .replace(" class Prop", "(netId = 2) class Prop");
    edit(
            "Give the old name of a renamed property to a new one",
            "Hero.life has the number 7, but the name health had 3")
        .replace("health = 7;", "health; @ReplicatedProperty(formerly = \"health\") int life;");
  }

  private static final class Edit {
    String classes = RELEASED;
    List<String> reported;
    private Version version;

    Version version() throws IOException {
      if (version == null) {
        version = released.next(classes);
      }
      return version;
    }

    Edit replace(String target, String replacement) {
      assertThat(classes).contains(target);
      classes = classes.replace(target, replacement);
      return this;
    }
  }

  record Row(String change, String verdict, String olderPeers) {}

  @TempDir static Path folder;
  private static Version released;

  @BeforeAll
  static void release() throws IOException {
    released = Version.first(RELEASED, folder);
  }

  static List<Row> rows() throws IOException {
    return Files.readAllLines(Path.of("../docs/reference/lock-file.md")).stream()
        .dropWhile(line -> !line.equals("| change | verdict | older peers |"))
        .skip(2)
        .takeWhile(line -> !line.isEmpty())
        .map(line -> line.split(" ?\\| ?", -1))
        .map(cells -> new Row(cells[1], cells[2], cells[3]))
        .toList();
  }

  @Test
  void everyEditHasARow() throws IOException {
    assertThat(rows().stream().map(Row::change)).containsExactlyElementsIn(EDITS.keySet());
  }

  @ParameterizedTest
  @MethodSource("rows")
  void theRowIsTrue(Row row) throws Exception {
    Edit edit = EDITS.get(row.change);
    Version edited = edit.version();
    SchemaChanges changes = edited.compiled().changes();
    List<String> all = new ArrayList<>(changes.safe());
    all.addAll(changes.breaking());
    assertThat(all).containsExactlyElementsIn(edit.reported);
    assertThat(changes.breaking().isEmpty() ? "safe" : "breaking").isEqualTo(row.verdict);
    assertThat(meet(released, edited)).isEqualTo(row.olderPeers);
    assertThat(meet(edited, released)).isEqualTo(row.olderPeers);
  }

  @ParameterizedTest
  @MethodSource("rows")
  void theRowIsTrueOfANodeClient(Row row) throws IOException {
    NodePackage.require();
    Version edited = EDITS.get(row.change).version();
    boolean connects = row.olderPeers.equals("connect");
    assertThat(released.playTwinsOn(edited, 40) == null).isEqualTo(connects);
    assertThat(edited.playTwinsOn(released, 40) == null).isEqualTo(connects);
  }

  @Test
  void aRenameThatIsDeclaredAfterTheLockWasUpdatedIsBreaking() throws Exception {
    String renamed = RELEASED.replace("int health", "int life");
    Version late =
        released
            .next(renamed)
            .next(renamed.replace(" int life", "(formerly = \"health\") int life"));

    late.compiled().changes().assertBreaksExactly("Hero.life");
    assertThat(meet(late, released)).isEqualTo("are refused");
  }

  @Test
  void aSecretStaysOneThroughAMoveOrAPause() throws Exception {
    String gold = "@ReplicatedProperty(condition = Condition.OWNER_ONLY) int gold = 9;";
    String without = RELEASED.replace(gold, "");

    released
        .next(without.replace("x = 1;", "x = 1; " + gold))
        .compiled()
        .changes()
        .assertCompatible();
    released
        .next(without)
        .next(without.replace("x = 1;", "x = 1; @ReplicatedProperty int gold;"))
        .compiled()
        .changes()
        .assertBreaksExactly("Actor.gold");
  }

  private static String meet(Version server, Version client) throws Exception {
    try (TestNetwork network = new TestNetwork(server.schema())) {
      network.server().spawn(server.make("Hero"));
      World world = network.addWorld("the client", client.schema(), WorldOptions.defaults());
      world.onWarning(skipped -> {});
      Connection connection = network.link(world, network.server());
      network.settle();
      if (connection.state() == Connection.State.CLOSED) {
        assertThat(connection.closeReason()).startsWith("the schemas differ");
        return "are refused";
      }
      assertThat(world.all(Object.class)).hasSize(1);
      network.assertConverged();
      return "connect";
    }
  }

  private static Edit edit(String row, String... reported) {
    Edit edit = new Edit();
    edit.reported = List.of(reported);
    EDITS.put(row, edit);
    return edit;
  }
}
