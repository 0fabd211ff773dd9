package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;

/** The stores in which JUnit 5's extensions keep fixtures. They last for one execution, so none needs restoring. */
final class ExtensionStores {
    private static final String KEY = "store of JUnit's extensions";
    private static final String CONTEXT = "org.junit.jupiter.engine.descriptor.AbstractExtensionContext";

    private ExtensionStores() {}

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
