package java.hazmut;

import java.util.Arrays;

/**
 * What instrumented code calls. It lies below {@code java}, since every class loader, a sandbox's
 * too, leaves such a class to the boot loader. So there is one copy, and the JDK's code sees it.
 */
public final class Hooks {
    private static volatile Hook[] hooks = new Hook[1024];
    private static int count;

    private Hooks() {}

    /** Hears that one method was entered. */
    public interface Hook {
        /** Each is null if the method has no such object, or if nobody asked for it. */
        void on(Object self, Object first, Object second);
    }

    /** Returns the number by which instrumented code calls the hook. */
    public static synchronized int add(Hook hook) {
        Hook[] all = count < hooks.length ? hooks : Arrays.copyOf(hooks, count * 2);
        all[count] = hook;
        hooks = all;
        return count++;
    }

    public static void call(Object self, Object first, Object second, int hook) {
        hooks[hook].on(self, first, second);
    }
}
