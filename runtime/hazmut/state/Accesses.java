package hazmut.state;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Where hooks note what they see, until the next test starts or ends. */
public final class Accesses {
    /** The threads that are in a static initialiser. */
    private final Map<Thread, Initialisation> initialisations = new ConcurrentHashMap<>();

    private final Supplier<String> counts;
    private final StringBuffer hits = new StringBuffer();
    private final StringBuffer hitsInInitialisers = new StringBuffer();
    private volatile Access current = new Access();

    /** Changes whenever a hook has to report again what it has reported before. */
    volatile int epoch = 1;

    /** {@code counts} gives what was reached since it was last asked. */
    Accesses(Supplier<String> counts) {
        this.counts = counts;
    }

    Access current() {
        return current;
    }

    void read(String key) {
        current.reads.add(key);
        noteCapture(key);
    }

    void write(String key) {
        current.writes.add(key);
        noteCapture(key);
    }

    /** For a setting or a file. If a static initialiser sets it, no later run in this JVM does. */
    void set(String key) {
        write(key);
        if (isInInitialiser()) {
            current.lasting.add(key);
        }
    }

    /** What cannot be seen counts as changed by all who use it, and for good. */
    void useUnseen(String key) {
        read(key);
        current.changeBlindly(key);
        current.lasting.add(key);
    }

    private void noteCapture(String key) {
        if (isInInitialiser()) {
            current.captures.add(key);
            initialisation().noteKey(key);
        }
    }

    boolean isInInitialiser() {
        return initialisation() != null;
    }

    /** Null unless this thread is in a static initialiser. */
    Initialisation initialisation() {
        return initialisations.get(Thread.currentThread());
    }

    void initialiserStarts(String className) {
        sortHits();
        initialisations.computeIfAbsent(Thread.currentThread(), thread -> new Initialisation()).enter(className);
        epoch++;
    }

    void initialiserEnds() {
        sortHits();
        if (isInInitialiser() && initialisation().leave(current)) {
            initialisations.remove(Thread.currentThread());
        }
        epoch++;
    }

    private void sortHits() {
        String reached = counts.get();
        (initialisations.isEmpty() ? hits : hitsInInitialisers).append(reached);
        initialisations.values().forEach(initialisation -> initialisation.noteHits(reached));
    }

    /** Ends the stretch of time. */
    Observation take() {
        sortHits();
        // An initialiser that throws never reports its end.
        initialisations.clear();
        Observation taken = new Observation(drain(hits), drain(hitsInInitialisers), current);
        current = new Access();
        epoch++;
        return taken;
    }

    private static String drain(StringBuffer buffer) {
        String text = buffer.toString();
        buffer.delete(0, text.length());
        return text;
    }
}
