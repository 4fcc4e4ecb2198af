package dev.statecast.tests.prediction;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.prediction.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** A gunner, and shots that split, scatter, hold structs and have components. */
final class Armoury {
  enum Weapon {
    NONE,
    PISTOL,
    SHOTGUN,
    GRENADE,
    CONTACT,
    ROCKET,
    DRONE,
    FIXED
  }

  @ReplicatedStruct
  static class Spot {
    float x;
  }

  @Replicated
  static class Pellet {
    @ReplicatedProperty(precision = 0.1)
    float x;

    @ReplicatedProperty float speed;
    @ReplicatedProperty int life = 40;

    @Predicted
    void fly(Step step) {
      x += speed * step.seconds();
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Grenade {
    @ReplicatedProperty int fuse;
    @ReplicatedProperty boolean despawnsFirst;

    @Predicted
    void burn(Step step) {
      if (--fuse == 0) {
        if (despawnsFirst) {
          step.despawn(this);
        }
        step.spawn(new Pellet());
        if (!despawnsFirst) {
          step.despawn(this);
        }
      }
    }
  }

  @Replicated
  static class Rocket {
    @ReplicatedProperty final Spot at = new Spot();
    @ReplicatedProperty final List<Integer> trail = new ArrayList<>();
    @ReplicatedProperty int life = 60;

    @Predicted
    void fly(Step step) {
      at.x += 1;
      trail.add(life);
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Bolt {
    @ReplicatedProperty final float from;
    @ReplicatedProperty int life = 60;

    Bolt(float from) {
      this.from = from;
    }

    @Predicted
    void fly(Step step) {
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Rotor {
    @ReplicatedProperty int turns;

    @Predicted
    void turn(Step step) {
      turns++;
    }
  }

  @Replicated
  static class Drone {
    @ReplicatedProperty(component = true)
    Rotor rotor = new Rotor();

    @ReplicatedProperty int life = 60;

    @Predicted
    void fly(Step step) {
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Gunner {
    @ReplicatedProperty float x;
    @ReplicatedProperty int health;
    boolean despawnsFirst;
    boolean jams;
    int fuse = 1;
    Supplier<Pellet> pellets = Pellet::new;

    @Predicted
    void shoot(Weapon weapon, Step step) {
      if (weapon == null || jams) {
        return;
      }
      switch (weapon) {
        case PISTOL -> step.spawn(pellets.get());
        case SHOTGUN -> {
          for (int i = 0; i < 3; i++) {
            Pellet pellet = new Pellet();
            pellet.speed = i;
            pellet.life = 30 + 7 * i;
            step.spawn(pellet);
          }
        }
        case GRENADE, CONTACT -> {
          Grenade grenade = new Grenade();
          grenade.fuse = weapon == Weapon.GRENADE ? 30 : fuse;
          grenade.despawnsFirst = despawnsFirst;
          step.spawn(grenade);
        }
        case ROCKET -> {
          Rocket rocket = new Rocket();
          rocket.at.x = x;
          step.spawn(rocket);
        }
        case DRONE -> step.spawn(new Drone());
        case FIXED -> step.spawn(new Bolt(x));
        case NONE -> {}
      }
    }
  }

  private Armoury() {}

  /** Gives the queue of presses that the seat's gunners take their inputs from. */
  static Deque<Weapon> trigger(Playground.Seat seat) {
    Deque<Weapon> presses = new ArrayDeque<>();
    seat.simulation.input(Weapon.class, () -> presses.isEmpty() ? Weapon.NONE : presses.pop());
    return presses;
  }
}
