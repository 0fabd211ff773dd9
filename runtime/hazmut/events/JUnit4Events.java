package hazmut.events;

import static hazmut.instrument.Reflection.call;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Hears JUnit 4's notifier. All is by reflection, since this runs before the project's JUnit is known. */
public final class JUnit4Events {
    /** JUnit reports a class that it cannot set up as a test of this name. */
    static final String SET_UP_FAILED = "initializationError";

    private static final String NOTIFIER = "org.junit.runner.notification.RunNotifier";

    /** These do for some tests of a class just what they do for them among all. Any other gets whole classes. */
    private static final List<String> PLAIN_RUNNERS = Arrays.asList(
            "androidx.test.ext.junit.runners.AndroidJUnit4", "androidx.test.runner.AndroidJUnit4",
            "org.junit.runners.BlockJUnit4ClassRunner", "org.junit.runners.JUnit4",
            "org.mockito.junit.MockitoJUnitRunner$Silent", "org.robolectric.RobolectricTestRunner");

    private final Recorder recorder;

    /** Those that the build tool listens to. A runner or a test may have others. */
    private final Set<Object> notifiers = Collections.newSetFromMap(new IdentityHashMap<>());

    /** For each class that got a runner, the root that it last got one for. */
    private final Map<String, Class<?>> roots = new HashMap<>();

    private Class<?> latestRoot;

    /** The one that is running, where JUnit is new enough to say so. */
    private Class<?> openRoot;

    /** Those whose runners have been made since the last event. */
    private final Set<Class<?>> prepared = new HashSet<>();

    private final Map<String, Class<?>> allRoots = new HashMap<>();

    /** The descriptions of the running tests, each with its first failure. */
    private final Map<Object, Throwable> running = new HashMap<>();

    private final Set<Object> givenUp = new HashSet<>();

    public JUnit4Events(CallHooks hooks, Recorder recorder) {
        this.recorder = recorder;
        hooks.add("org.junit.runners.model.RunnerBuilder", "safeRunnerForClass\\(", (builder, type, none) -> noteRunner((Class<?>) type));
        hooks.add("org.junit.runners.ParentRunner", "filter\\(", (runner, filter, none) -> recorder.noteSetting("filtered"));
        hooks.add(NOTIFIER, "addListener\\(", (notifier, listener, none) -> noteListener(notifier, listener));
        on(hooks, "fireTestSuiteStarted", suite -> openRoot = openRoot == null ? allRoots.get(classOf(suite)) : openRoot);
        on(hooks, "fireTestSuiteFinished", suite -> openRoot = allRoots.get(classOf(suite)) == openRoot ? null : openRoot);
        on(hooks, "fireTestStarted", this::started);
        on(hooks, "fireTestFinished", this::finished);
        on(hooks, "fireTestFailure", this::failed);
        on(hooks, "fireTestAssumptionFailed", failure -> givenUp(call(failure, "getDescription")));
        on(hooks, "fireTestIgnored", this::skipAll);
    }

    private void on(CallHooks hooks, String method, Consumer<Object> handler) {
        hooks.add(NOTIFIER, method + "\\(", (notifier, argument, none) -> {
            synchronized (recorder) {
                if (notifiers.contains(notifier)) {
                    Guard.run(() -> handler.accept(argument));
                }
            }
        });
    }

    private void noteListener(Object notifier, Object listener) {
        recorder.noteListener(listener);
        synchronized (recorder) {
            if (listener != null && Origin.of(listener.getClass()) == Origin.TOOL && !recorder.isInTest()) {
                notifiers.add(notifier);
            }
        }
    }

    /** A suite asks for its members' runners while its own is being made. */
    private void noteRunner(Class<?> type) {
        long depth = Arrays.stream(new Throwable().getStackTrace())
                .filter(frame -> frame.getMethodName().equals("safeRunnerForClass"))
                .count();
        synchronized (recorder) {
            if (!recorder.isInTest()) {
                if (depth == 1) {
                    latestRoot = type;
                    allRoots.put(type.getName(), type);
                    prepared.add(type);
                }
                roots.put(type.getName(), latestRoot);
            }
        }
    }

    /** Whether a root's runner is one of {@link #PLAIN_RUNNERS}. */
    public static boolean isPlain(Class<?> root) {
        try {
            for (Annotation annotation : root.getAnnotations()) {
                if (annotation.annotationType().getName().equals("org.junit.runner.RunWith")) {
                    return PLAIN_RUNNERS.contains(((Class<?>) call(annotation, "value")).getName());
                }
            }
            for (Method method : root.getMethods()) {
                if (method.getName().equals("suite") && Modifier.isStatic(method.getModifiers())) {
                    return false;
                }
            }
            return true;
        } catch (RuntimeException | LinkageError unreadable) {
            return false;
        }
    }

    private void enterRootOf(Object description) {
        Class<?> root = openRoot != null ? openRoot : roots.getOrDefault(classOf(description), latestRoot);
        if (root != latestRoot && prepared.contains(root)) {
            // The build makes all runners, and so all parameters, before it runs any.
            recorder.noteSetting("eager");
        }
        prepared.clear();
        recorder.noteSetting("framework", "JUnit4");
        if (root == null) {
            recorder.enterRoot(classOf(description), false);
        } else if (!recorder.isIn(root.getName())) {
            recorder.enterRoot(root.getName(), isPlain(root));
        }
    }

    private void started(Object test) {
        // The notifier refuses a test once it has been asked to stop.
        if (!recorder.isStopping() && !SET_UP_FAILED.equals(nameOf(test)) && !running.containsKey(test)) {
            enterRootOf(test);
            running.put(test, null);
            recorder.started(classOf(test), nameOf(test));
        }
    }

    private void finished(Object test) {
        if (running.containsKey(test)) {
            enterRootOf(test);
            recorder.finished(classOf(test), nameOf(test), running.remove(test), givenUp.remove(test));
        }
    }

    private void failed(Object failure) {
        Object description = call(failure, "getDescription");
        Throwable thrown = (Throwable) call(failure, "getException");
        if (running.containsKey(description)) {
            running.putIfAbsent(description, thrown);
        } else if (!thrown.getClass().getSimpleName().equals("StoppedByUserException")) {
            enterRootOf(description);
            recorder.rootFailed(thrown);
        }
    }

    private void givenUp(Object description) {
        if (running.containsKey(description)) {
            givenUp.add(description);
        } else {
            skipAll(description);
        }
    }

    private void skipAll(Object description) {
        if (call(description, "getMethodName") != null) {
            enterRootOf(description);
            recorder.skipped(classOf(description), nameOf(description));
        }
        ((List<?>) call(description, "getChildren")).forEach(this::skipAll);
    }

    private static String classOf(Object description) {
        return (String) call(description, "getClassName");
    }

    public static String nameOf(Object description) {
        Object method = call(description, "getMethodName");
        return (String) (method == null ? call(description, "getDisplayName") : method);
    }
}
