package hazmut.instrument;

import java.hazmut.Hooks;

/** Keeps hazmut's own work from the hooks, and a fault in a hook from the tests. */
public final class Guard {
    private static final ThreadLocal<boolean[]> IS_AT_WORK = ThreadLocal.withInitial(() -> new boolean[1]);

    private static volatile Throwable fault;

    private Guard() {}

    public static Hooks.Hook around(Hooks.Hook hook) {
        return (self, first, second) -> {
            if (!IS_AT_WORK.get()[0]) {
                run(() -> hook.on(self, first, second));
            }
        };
    }

    /** Does some work that no guarded hook hears of. */
    public static void run(Runnable work) {
        boolean[] isAtWork = IS_AT_WORK.get();
        boolean wasAtWork = isAtWork[0];
        isAtWork[0] = true;
        try {
            work.run();
        } catch (RuntimeException | LinkageError error) {
            fail(error);
        } finally {
            isAtWork[0] = wasAtWork;
        }
    }

    /** Notes that something went unobserved. */
    public static void fail(Throwable cause) {
        fault = fault == null ? cause : fault;
    }

    /** Null as long as all has been observed. */
    public static Throwable fault() {
        return fault;
    }
}
