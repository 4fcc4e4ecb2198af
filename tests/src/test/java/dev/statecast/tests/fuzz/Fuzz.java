package dev.statecast.tests.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Jazzer on some targets, each in a JVM with a heap of 256 MB. Jazzer calls back in here. */
public final class Fuzz {
  private static Target target;

  private Fuzz() {}

  /** Takes the seconds for each target, and then the targets' names, or none for all. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> names = List.of(args).subList(1, args.length);
    List<Target> failed = new ArrayList<>();
    for (Target each :
        names.isEmpty() ? List.of(Target.values()) : names.stream().map(Target::valueOf).toList()) {
      if (!survives(each, Integer.parseInt(args[0]))) {
        failed.add(each);
      }
    }
    if (!failed.isEmpty()) {
      throw new AssertionError("findings in " + failed + "; their inputs are in target/fuzz");
    }
  }

  /** Has the classes instrumented before the time starts to run. */
  public static void fuzzerInitialize(String[] args) throws IOException {
    target = Target.valueOf(args[0]);
    for (byte[] seed : target.seeds()) {
      target.takes(seed);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    target.takes(input);
  }

  private static boolean survives(Target each, int seconds)
      throws IOException, InterruptedException {
    Path corpus = Files.createDirectories(Path.of("target", "fuzz", each.name()));
    List<byte[]> seeds = each.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    ProcessBuilder jazzer =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:-OmitStackTraceInFastThrow",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + Fuzz.class.getName(),
            "--target_args=" + each,
            "--instrumentation_includes=dev.statecast.internal.**",
            "--custom_hook_includes=dev.statecast.internal.**",
            "--reproducer_path=" + corpus.getParent(),
            "-artifact_prefix=" + corpus + "-",
            "-max_total_time=" + seconds,
            "-timeout=20",
            corpus.toString());
    return jazzer.inheritIO().start().waitFor() == 0;
  }
}
