package io.flatbed.api.build;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Step;
import java.io.IOException;
import java.io.Writer;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/**
 * An annotation processor that writes the name of each {@link Step} to {@code META-INF/steps.idx}.
 * A plugin folder that has this file beside its {@code plugin.properties} is opened only for a
 * pipeline that names one.
 */
@SupportedAnnotationTypes("*")
public final class StepLister extends AbstractProcessor {
  /** The name of the file. */
  public static final String FILE = "steps.idx";

  private final Set<String> names = new TreeSet<>();

  /** For the compiler. */
  public StepLister() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    round
        .getElementsAnnotatedWith(Step.class)
        .forEach(step -> names.add(requireNonNull(step.getAnnotation(Step.class)).name()));
    if (round.processingOver()) {
      try (Writer out =
          processingEnv
              .getFiler()
              .createResource(StandardLocation.CLASS_OUTPUT, "", "META-INF/" + FILE)
              .openWriter()) {
        for (String name : names) {
          out.write(name + "\n");
        }
      } catch (IOException e) {
        processingEnv
            .getMessager()
            .printMessage(Diagnostic.Kind.ERROR, "cannot write " + FILE + ": " + e);
      }
    }
    return false;
  }
}
