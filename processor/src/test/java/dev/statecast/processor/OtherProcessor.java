package dev.statecast.processor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Stands in for another library's processor. */
final class OtherProcessor extends AbstractProcessor {
  private final BiConsumer<RoundEnvironment, ProcessingEnvironment> eachRound;

  OtherProcessor(BiConsumer<RoundEnvironment, ProcessingEnvironment> eachRound) {
    this.eachRound = eachRound;
  }

  /** Generates one source in a given round. */
  OtherProcessor(int round, String name, String text) {
    AtomicInteger rounds = new AtomicInteger();
    eachRound =
        (unused, environment) -> {
          if (rounds.incrementAndGet() == round) {
            try (Writer out =
                environment.getFiler().createSourceFile("game." + name).openWriter()) {
              out.write("package game; import dev.statecast.annotations.*; " + text);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    eachRound.accept(round, processingEnv);
    return false;
  }
}
