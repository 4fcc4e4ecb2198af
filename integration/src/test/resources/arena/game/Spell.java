package game;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.annotations.ReplicatedProperty;

/** Its subclasses have no mark, and one has a namesake. */
@Replicated
public abstract class Spell {
  @ReplicatedProperty final int power;

  Spell(int power) {
    this.power = power;
  }

  static void castAll(World world) {
    Fire fire = new Fire(3);
    fire.against = Frost.class;
    world.spawn(fire);
    world.spawn(fire.new Shield());
    world.spawn(new Frost());
    world.spawn(new ScriptedFrost());
    world.spawn(new Shock(9));
  }

  static class Fire extends Spell {
    @ReplicatedProperty private Class<? extends Spell> against;

    Fire(int power) {
      super(power);
    }

    @Override
    public String toString() {
      return "fire " + power + " against " + (against == Frost.class ? "Frost" : "nothing");
    }

    private final class Shield extends Spell {
      Shield() {
        super(0);
      }

      @Override
      public String toString() {
        return "echo of fire " + Fire.this.power;
      }
    }
  }

  static class Frost extends Spell {
    Frost() {
      super(0);
    }

    @Override
    public String toString() {
      return "frost " + power;
    }
  }

  @ReplicatedAsParent
  static final class ScriptedFrost extends Frost {
    @Override
    public String toString() {
      return "scripted";
    }
  }

  private static final class Shock extends Spell {
    private Shock(int power) {
      super(power);
    }

    @Override
    public String toString() {
      return "shock " + power;
    }
  }
}
