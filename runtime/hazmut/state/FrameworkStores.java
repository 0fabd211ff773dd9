package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.hazmut.Hooks;

/** Where JUnit 5's extensions and TestNG's tests keep fixtures. These last for one execution, so none needs restoring. */
final class FrameworkStores {
    private static final String KEY = "store of JUnit's extensions";
    private static final String CONTEXT = "org.junit.jupiter.engine.descriptor.AbstractExtensionContext";

    private FrameworkStores() {}

    static void watch(CallHooks hooks, Accesses accesses) {
        hooks.add(CONTEXT, "getStore\\(", Guard.around((context, first, second) -> {
            if (isForJUnit()) {
                return;
            }
            accesses.read(KEY);
            // A test's own store ends with it, but finds what is in those around it.
            if (!context.getClass().getSimpleName().equals("MethodExtensionContext")) {
                accesses.current().changeBlindly(KEY);
            }
        }));
        // Whoever gets an attribute may change its object.
        hooks.add("org.testng.internal.Attributes", "\\w+Attribute", changing("attributes of TestNG", accesses));
        // TestNG hands its parameters to any test.
        for (String holder : new String[] {"org.testng.xml.XmlSuite", "org.testng.xml.XmlTest"}) {
            hooks.add(holder, "(addParameter|setParameters)\\(", changing(Settings.UNSEEN, accesses));
        }
    }

    private static Hooks.Hook changing(String key, Accesses accesses) {
        return Guard.around((self, first, second) -> {
            if (Origin.anyIsWatched(new Throwable().getStackTrace())) {
                accesses.read(key);
                accesses.current().changeBlindly(key);
            }
        });
    }

    private static boolean isForJUnit() {
        boolean isPastHook = false;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals(CONTEXT)) {
                isPastHook = true;
            } else if (isPastHook) {
                return frame.getClassName().startsWith("org.junit.");
            }
        }
        return false;
    }
}
