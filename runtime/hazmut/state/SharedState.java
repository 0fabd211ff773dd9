package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Observes the state that tests can share in one JVM, and puts it back between trials. */
public final class SharedState {
    private final Accesses accesses;
    private final List<Watcher> watchers = new ArrayList<>();
    private final Constructions constructions;

    /** Null while classes are not watched. */
    private ClassWatcher classes;

    /** Watches files and the JDK's settings. {@code counts} gives what was reached since it was last asked. */
    public SharedState(CallHooks hooks, Supplier<String> counts) {
        accesses = new Accesses(counts);
        constructions = new Constructions(accesses);
        watchers.add(new Settings(hooks, accesses));
        watchers.add(new FileWatcher(hooks, accesses));
    }

    /** Also watches the static fields of each class that is loaded from now on, and the frameworks' stores. */
    public void watchClasses(CallHooks hooks, Instrumentation instrumentation) {
        Mocks mocks = new Mocks();
        Statics statics = new Statics(hooks, accesses, mocks);
        watchers.add(statics);
        FrameworkStores.watch(hooks, accesses);
        ClassUses.watch(hooks, accesses);
        ClassScans.watch(hooks, accesses);
        classes = new ClassWatcher(accesses, statics, constructions, mocks);
        instrumentation.addTransformer(classes);
    }

    /** Also notes each program that is started, unless a class with {@code exempt} in its name has asked for it. */
    public void watchPrograms(CallHooks hooks, String exempt) {
        hooks.add(ProcessBuilder.class.getName(), "start\\(", Guard.around((builder, first, second) -> {
            if (Arrays.stream(new Throwable().getStackTrace()).noneMatch(frame -> frame.getClassName().contains(exempt))) {
                accesses.read(JdkCalls.CHILD_PROCESSES);
            }
        }));
    }

    public Constructions constructions() {
        return constructions;
    }

    /** Whether some runner has loaded the project's classes with a loader of its own. */
    public boolean hasSandbox() {
        return classes.hasSandbox();
    }

    /** All that has been seen since the last call. */
    public Observation take() {
        Observation taken = accesses.take();
        for (Watcher watcher : watchers) {
            Guard.run(() -> watcher.noteChanges(taken.access));
        }
        if (Guard.fault() != null) {
            String key = "unseen " + Guard.fault();
            taken.access.reads.add(key);
            taken.access.changeBlindly(key);
            taken.access.lasting.add(key);
        }
        return taken;
    }

    /** Puts back all that can be, and forgets what was seen. The rest is {@link Access#lasting} in the next observation. */
    public void restore() {
        accesses.take();
        for (Watcher watcher : watchers) {
            Guard.run(() -> watcher.restore(accesses.current()));
        }
    }

    /** Notes that the tests left a thread at work, which any later test may notice. */
    public void noteBusyThreads() {
        accesses.current().changeBlindly(Settings.THREADS);
    }

    public void noteRequired(String className) {
        accesses.current().reads.add("required " + className);
    }

    /** Stops watching the classes of a loader that has served its trial. */
    public void forget(ClassLoader loader) {
        classes.forget(loader);
    }
}
