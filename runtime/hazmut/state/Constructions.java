package hazmut.state;

import java.hazmut.Hooks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Tells whether the tests of a class share an object, however that was declared. They may if the
 * runner has something constructed outside the tests, and less often than there are tests.
 */
public final class Constructions {
    private final Accesses accesses;

    /** The constructors that ran outside the tests of the class in hand. */
    private final List<Counter> outside = new ArrayList<>();

    /** The thread that runs the tests, while none is running. */
    private volatile Thread idleRunner;

    private volatile int classNumber;

    Constructions(Accesses accesses) {
        this.accesses = accesses;
    }

    Hooks.Hook newCounter(boolean isOfProject) {
        return new Counter(isOfProject);
    }

    public void testStarts() {
        idleRunner = null;
    }

    /** To be called on the runner's thread, also before the first test. */
    public void testEnds() {
        idleRunner = Thread.currentThread();
    }

    /** Whether the tests since the last call, of which there were so many, share an object. */
    public synchronized boolean takeIsShared(int tests) {
        boolean isShared = outside.stream().anyMatch(counter -> counter.count < tests);
        outside.forEach(counter -> counter.isListed = false);
        outside.clear();
        classNumber++;
        return isShared;
    }

    private synchronized void list(Counter counter) {
        counter.isListed = true;
        outside.add(counter);
    }

    /** Robolectric uses libraries of its own as it sets itself up. */
    private static boolean isForSandbox() {
        return Arrays.stream(new Throwable().getStackTrace()).anyMatch(frame -> frame.getClassName().startsWith("org.robolectric."));
    }

    /** Counts the calls of one constructor. */
    private final class Counter implements Hooks.Hook {
        int count;
        boolean isListed;
        private final boolean isOfProject;
        private int countedFor;

        Counter(boolean isOfProject) {
            this.isOfProject = isOfProject;
        }

        @Override
        public void on(Object self, Object first, Object second) {
            count = countedFor == classNumber ? count + 1 : 1;
            countedFor = classNumber;
            if (idleRunner == Thread.currentThread() && !isListed && !accesses.isInInitialiser() && (isOfProject || !isForSandbox())) {
                list(this);
            }
        }
    }
}
