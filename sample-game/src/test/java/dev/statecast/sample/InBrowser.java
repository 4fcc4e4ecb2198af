package dev.statecast.sample;

import static com.google.common.truth.Truth.assertThat;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Marks slow tests whose constructor takes a {@link Browser}. All share one, and each fails if the
 * page logs an error. They are skipped without Chromium.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("slow")
@ExtendWith(InBrowser.Sharing.class)
public @interface InBrowser {
  /** Keeps the browser in the root context, which closes it after the last test. */
  final class Sharing implements BeforeAllCallback, ParameterResolver, AfterEachCallback {
    /** A world may be stopped or be starved of time, and one test gives a wrong token. */
    private static final String EXPECTED = ".*/world\\?.*Failed to load resource.*(503|401|ERR_).*";

    @Override
    public void beforeAll(ExtensionContext context) {
      reset(browser(context));
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Browser.class;
    }

    @Override
    public Browser resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return browser(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
      Browser browser = browser(context);
      reset(browser);
      assertThat(browser.problems().stream().filter(line -> !line.matches(EXPECTED))).isEmpty();
    }

    private static void reset(Browser browser) {
      browser.open("about:blank");
      browser.resize(1280, 800);
      browser.pointAt(0, 0);
    }

    private static Browser browser(ExtensionContext context) {
      return context
          .getRoot()
          .getStore(Namespace.GLOBAL)
          .getOrComputeIfAbsent(Browser.class, type -> new Browser(), Browser.class);
    }
  }
}
