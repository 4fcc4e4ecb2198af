package dev.statecast.sample.data;

import java.util.List;
import java.util.Random;

/** The genders of a race, and how many styles it has of each feature. */
public record AllowedLooks(List<Looks.Gender> genders, int faces, int hairs, int beards) {
  static final AllowedLooks PLAIN = new AllowedLooks(List.of(Looks.Gender.values()), 1, 1, 1);

  public boolean allows(Looks looks) {
    return genders.stream().anyMatch(gender -> gender == looks.gender())
        && isAmong(looks.face(), faces)
        && isAmong(looks.hair(), hairs)
        && isAmong(looks.beard(), beards);
  }

  public Looks pick(Random random) {
    Looks.Gender gender = genders.get(random.nextInt(genders.size()));
    int beard = gender == Looks.Gender.MALE ? random.nextInt(beards) : 0;
    return new Looks(gender, random.nextInt(faces), random.nextInt(hairs), beard);
  }

  private static boolean isAmong(int style, int count) {
    return style >= 0 && style < count;
  }
}
