package dev.statecast.processor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Stands in for another library's processor: it generates one source in a given round. */
final class OtherProcessor extends AbstractProcessor {
  private final String name;
  private final String text;
  private int roundsToWait;

  OtherProcessor(int round, String name, String text) {
    this.roundsToWait = round - 1;
    this.name = name;
    this.text = text;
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
    if (roundsToWait-- == 0) {
      try (Writer out = processingEnv.getFiler().createSourceFile("game." + name).openWriter()) {
        out.write("package game; import dev.statecast.annotations.*; " + text);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
