package dev.statecast.inspector;

import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.EventSource;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The bytes sent for each property of each class of actor, and for each event and RPC. */
final class Ledger {
  /**
   * @param kind "property", "event" or "rpc"
   * @param owner the class of the actors, which may have inherited the property
   * @param entering the part of the bytes that went with actors sent whole
   * @param count how many values or calls were sent, to all connections
   */
  record Cost(String kind, String owner, String name, long bytes, long entering, long count) {}

  /** The running totals of one cost. */
  static final class Account {
    double bytes;
    double entering;
    long count;

    private final String kind;
    private final String owner;
    private final String name;

    private Account(String kind, String owner, String name) {
      this.kind = kind;
      this.owner = owner;
      this.name = name;
    }
  }

  private final Engine engine;
  private final Scale scale;
  private final List<Account> properties = new ArrayList<>();
  private final Map<CallSource, Account> calls = new LinkedHashMap<>();

  /** Subscribers that share an update share its weighing too. */
  private final Map<Probe.Update, Scale.Contents> weighed = new HashMap<>();

  private int weighedStamp;

  Ledger(Engine engine) {
    this.engine = engine;
    int[][] firstAccounts = new int[engine.env.schema.classes.size()][];
    for (ClassModel model : engine.env.schema.classes) {
      firstAccounts[model.index] = new int[model.views.length];
      for (LayerView view : model.views) {
        firstAccounts[model.index][view.layer.depth] = properties.size();
        for (Field field : view.layer.layout.fields) {
          properties.add(new Account("property", model.name, field.path));
        }
      }
    }
    scale = new Scale(firstAccounts, properties.size());
  }

  void chargeUpdate(Probe.Update update, int bytes) {
    if (weighedStamp != engine.env.context.stamp) {
      weighedStamp = engine.env.context.stamp;
      weighed.clear();
    }
    Scale.Contents contents =
        update.hidden() == null
            ? weighed.computeIfAbsent(update, scale::weigh)
            : scale.weigh(update);
    // A tighter encoding saves on framing first. Bytes past both are the update's header and
    // leaves.
    double ofValues = Math.min(1, bytes / Math.max(1, contents.values()));
    double spare = Math.max(0, bytes - contents.values());
    double ofFraming = Math.min(1, spare / Math.max(1, contents.framing()));
    for (Scale.Weight weight : contents.weights()) {
      Account account = properties.get(weight.account);
      double share = weight.values * ofValues + weight.framing * ofFraming;
      account.bytes += share;
      account.entering += weight.enters ? share : 0;
      account.count += weight.count;
    }
  }

  void chargeCall(CallSource source, int bytes) {
    Account account = calls.computeIfAbsent(source, Ledger::open);
    account.bytes += bytes;
    account.count++;
  }

  /** The costs since the last call. */
  List<Cost> take() {
    List<Account> all = new ArrayList<>(properties);
    all.addAll(calls.values());
    List<Cost> costs = new ArrayList<>();
    for (Account each : all) {
      if (each.count > 0) {
        long bytes = Math.round(each.bytes);
        costs.add(
            new Cost(
                each.kind, each.owner, each.name, bytes, Math.round(each.entering), each.count));
        each.bytes = 0;
        each.entering = 0;
        each.count = 0;
      }
    }
    return costs;
  }

  private static Account open(CallSource source) {
    String name = source.toString();
    return source instanceof EventSource<?>
        ? new Account("event", name, name)
        : new Account("rpc", name.substring(0, name.lastIndexOf('.')), name);
  }
}
