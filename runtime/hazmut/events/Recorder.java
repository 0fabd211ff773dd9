package hazmut.events;

import hazmut.instrument.Origin;
import hazmut.state.Access;
import hazmut.state.Observation;
import hazmut.state.SharedState;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reports what a test framework does, in the build's own JVM as in a worker, so a test has one name in
 * both. A <i>root</i> is a class that the build hands to the framework: that of a test, one around it, or a suite.
 */
public final class Recorder {
    private static final int LONGEST_TRACE = 4000;

    private final Output output;
    private final SharedState state;

    /** Whether it reports what each test reached and did to shared state. */
    private final boolean observesEachTest;

    private final Map<String, Integer> keys = new HashMap<>();
    private final Set<List<String>> settings = new HashSet<>();

    /** The roots in which a failure ends the run. */
    private final Set<String> stoppingRoots = new HashSet<>();

    /** Null between roots. */
    private String root;

    private boolean mayDivide;
    private int testsOfRoot;
    private int running;
    private boolean hasBegun;

    /** Tests have run at the same time, so nothing can be credited to one of them. */
    private boolean hasOverlapped;

    private volatile boolean isStopping;
    private volatile boolean ranOutOfMemory;
    private volatile long lastEvent = System.nanoTime();
    private volatile Thread runner = Thread.currentThread();
    private Runnable atFirstRoot = () -> {};

    public Recorder(Output output, SharedState state, boolean observesEachTest) {
        this.output = output;
        this.state = state;
        this.observesEachTest = observesEachTest;
    }

    public void onFirstRoot(Runnable action) {
        atFirstRoot = action;
    }

    /** Begins a worker's trial, which ends at the first failure in one of these roots. */
    public synchronized void reset(Collection<String> roots) {
        stoppingRoots.clear();
        stoppingRoots.addAll(roots);
        isStopping = false;
        running = 0;
        noteEvent();
        state.constructions().takeIsShared(0);
        state.constructions().testEnds();
    }

    /** Reports how the build set the framework up, which a worker then repeats. */
    synchronized void noteSetting(String... fields) {
        if (!observesEachTest && running == 0 && settings.add(Arrays.asList(fields))) {
            Object[] record = new Object[fields.length + 1];
            record[0] = "setting";
            System.arraycopy(fields, 0, record, 1, fields.length);
            output.send(record);
        }
    }

    /** Reports a listener that the build, and not a test, has added. */
    void noteListener(Object listener) {
        if (listener != null && Origin.of(listener.getClass()) == Origin.WATCHED && !Origin.anyIsWatched(new Throwable().getStackTrace())) {
            noteSetting("listener", listener.getClass().getName());
        }
    }

    /** {@code isPlain} if its runner does for some of its tests just what it does for them among all. */
    public synchronized void enterRoot(String name, boolean isPlain) {
        if (name.equals(root)) {
            return;
        }
        if (!hasBegun) {
            hasBegun = true;
            atFirstRoot.run();
        }
        // Where one root's end is not reported, what lies between two may be either's.
        Observation between = root == null ? null : observe();
        if (between != null) {
            send("class", between);
        }
        leaveRoot();
        root = name;
        mayDivide = isPlain;
        noteEvent();
        output.send("class", name);
        if (between != null) {
            send("class", between);
        }
    }

    public synchronized void leaveRoot() {
        if (root != null) {
            report("class");
            output.send("class-end", state.constructions().takeIsShared(testsOfRoot) || !mayDivide);
            root = null;
            testsOfRoot = 0;
        }
    }

    /** Credits what has been seen since the last event to every test of the run. */
    public synchronized void creditToAll() {
        report("suite");
    }

    synchronized void started(String className, String method) {
        report("class");
        hasOverlapped |= running++ > 0;
        testsOfRoot++;
        state.constructions().testStarts();
        noteEvent();
        output.send("start", className, method);
    }

    /** It passed, unless it has a {@code failure} or was given up for an assumption. */
    synchronized void finished(String className, String method, Throwable failure, boolean wasSkipped) {
        report("test");
        running--;
        state.constructions().testEnds();
        noteEvent();
        if (failure == null) {
            output.send(wasSkipped ? "skip" : "pass", className, method);
        } else {
            output.send("fail", className, method, describe(failure));
        }
    }

    /** What is running does not run as it does now unless a class of tests runs with it. */
    void noteRequired(String className) {
        state.noteRequired(className);
    }

    /** A test that never started. */
    synchronized void skipped(String className, String method) {
        report("class");
        output.send("skip", className, method);
    }

    /** A failure outside any one test, which counts against all of the root's. */
    public synchronized void rootFailed(Throwable failure) {
        output.send("class-fail", describe(failure));
    }

    /** Shows that a test which stands for many invocations is getting on. */
    void noteEvent() {
        lastEvent = System.nanoTime();
        runner = Thread.currentThread();
    }

    synchronized boolean isIn(String name) {
        return name.equals(root);
    }

    synchronized boolean isInTest() {
        return running > 0;
    }

    public boolean isStopping() {
        return isStopping;
    }

    public boolean ranOutOfMemory() {
        return ranOutOfMemory;
    }

    long lastEvent() {
        return lastEvent;
    }

    Thread runner() {
        return runner;
    }

    private Observation observe() {
        return observesEachTest ? state.take() : null;
    }

    private void report(String scope) {
        if (observesEachTest) {
            send(scope, state.take());
        }
    }

    public synchronized void send(String scope, Observation seen) {
        Access access = seen.access;
        access.initialisers.forEach(run -> output.send("initialiser", run.className, run.hits, numbers(run.keys)));
        StringBuilder changes = new StringBuilder();
        access.changes.forEach((key, hash) -> changes.append(numberOf(key)).append(':').append(hash).append(' '));
        output.send(
                "seen", hasOverlapped ? "suite" : scope, seen.hits, seen.hitsInInitialisers,
                numbers(access.reads), numbers(access.writes), numbers(access.captures), numbers(access.mutable),
                numbers(access.lasting), changes);
    }

    private String numbers(Set<String> some) {
        StringBuilder numbers = new StringBuilder();
        some.forEach(key -> numbers.append(numberOf(key)).append(' '));
        return numbers.toString();
    }

    /** Each key is sent once, and is known by its place from then on. */
    private int numberOf(String key) {
        if (keys.putIfAbsent(key, keys.size()) == null) {
            output.send("key", key);
        }
        return keys.get(key);
    }

    private String describe(Throwable failure) {
        isStopping |= stoppingRoots.contains(root);
        ranOutOfMemory |= failure instanceof OutOfMemoryError;
        StringWriter trace = new StringWriter();
        try {
            failure.printStackTrace(new PrintWriter(trace));
        } catch (RuntimeException brokenMessage) {
            return failure.getClass().getName();
        }
        return trace.getBuffer().substring(0, Math.min(LONGEST_TRACE, trace.getBuffer().length()));
    }
}
