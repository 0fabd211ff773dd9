package hazmut.worker;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** The threads that tests started and left behind. */
final class LeakedThreads {
    private static final long LONGEST_WAIT_MILLIS = 1000;
    private static final int MOST_THREADS = 500;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    /** Those that were there before any test. */
    final long[] own = threads.getAllThreadIds();

    private long[] beforeRun = own;

    void runStarts() {
        beforeRun = threads.getAllThreadIds();
    }

    /** Waits a moment for callbacks that arrive after their test has ended. */
    void settle() {
        waitWhile(() -> anyHasWork(beforeRun));
    }

    /** The same, for something that a thread from any earlier run may yet bring about. */
    void await(BooleanSupplier isDone) {
        waitWhile(() -> !isDone.getAsBoolean() && anyHasWork(own));
    }

    /** Whether they would slow down or starve the runs to come. */
    boolean areHarmful() {
        if (threads.getThreadCount() > MOST_THREADS) {
            return true;
        }
        for (int look = 0; look < 10; look++) {
            if (besides(beforeRun).noneMatch(this::isComputing)) {
                return false;
            }
            pause(5);
        }
        return true;
    }

    private static void waitWhile(BooleanSupplier condition) {
        long deadline = System.currentTimeMillis() + LONGEST_WAIT_MILLIS;
        while (condition.getAsBoolean() && System.currentTimeMillis() < deadline) {
            pause(5);
        }
    }

    private boolean anyHasWork(long[] known) {
        return besides(known).anyMatch(id -> isComputing(id) || isOnTimer(id));
    }

    private boolean isComputing(long id) {
        ThreadInfo thread = threads.getThreadInfo(id, 1);
        // The JVM's own service threads count as runnable, but have no stack.
        return thread != null
                && thread.getThreadState() == Thread.State.RUNNABLE
                && !thread.isInNative()
                && thread.getStackTrace().length > 0;
    }

    private boolean isOnTimer(long id) {
        ThreadInfo thread = threads.getThreadInfo(id);
        // The reaper idles for a minute after any child process, such as Mockito's attacher.
        return thread != null
                && thread.getThreadState() == Thread.State.TIMED_WAITING
                && !thread.getThreadName().startsWith("process reaper");
    }

    private LongStream besides(long[] known) {
        return Arrays.stream(threads.getAllThreadIds())
                .filter(id -> Arrays.stream(known).noneMatch(other -> other == id));
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException byLeftoverThread) {
            // A shorter pause does no harm.
        }
    }
}
