package hazmut.events;

import static hazmut.instrument.Reflection.call;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Hears what the JUnit Platform's engines tell its launcher. */
public final class PlatformEvents {
    private static final String CORE = "org.junit.platform.launcher.core.";

    private final Recorder recorder;

    /** The one that the engines report to. A test may start a launcher of its own. */
    private Object adapter;

    /** The ids of the running tests, each with its first failure. */
    private final Map<String, Throwable> running = new HashMap<>();

    /** The ids of the tests that have been reported in this execution. */
    private final Set<String> reported = new HashSet<>();

    private int discoveries;

    public PlatformEvents(CallHooks hooks, Recorder recorder) {
        this.recorder = recorder;
        hooks.add(CORE + "LauncherDiscoveryRequestBuilder", "configurationParameter\\(", (builder, key, value) -> {
            recorder.noteSetting("parameter", String.valueOf(key), String.valueOf(value));
        });
        // Finding JUnit 4's tests runs their code, such as that for parameters. Surefire has it done twice.
        hooks.add("org.junit.vintage.engine.VintageTestEngine", "discover\\(", (engine, request, id) -> {
            if (adapter == null && ++discoveries == 2) {
                recorder.noteSetting("discovers-twice");
            }
        });
        on(hooks, "executionStarted", (node, none) -> started(node));
        on(hooks, "executionSkipped", (node, reason) -> skipped(node));
        on(hooks, "executionFinished", this::finished);
    }

    private void on(CallHooks hooks, String method, BiConsumer<Descriptor, Object> handler) {
        hooks.add(CORE + "ExecutionListenerAdapter", method + "\\(", (self, node, second) -> {
            synchronized (recorder) {
                if (self != adapter && !recorder.isInTest()) {
                    adapter = self;
                    reported.clear();
                }
                if (self == adapter) {
                    recorder.noteEvent();
                    Guard.run(() -> handler.accept(new Descriptor(node), second));
                }
            }
        });
    }

    private void enterRootOf(Descriptor node) {
        if (!recorder.isIn(node.rootName())) {
            Descriptor root = node.root();
            recorder.noteSetting("framework", "Platform");
            recorder.noteSetting("engine", root.engine());
            // Other engines keep state for a class in ways of their own.
            boolean isPlain = root.engine().equals("junit-jupiter")
                    || root.isVintage() && root.javaClass() != null && JUnit4Events.isPlain(root.javaClass());
            recorder.enterRoot(root.rootName(), isPlain);
        }
    }

    private static boolean isTest(Descriptor node) {
        return node.test() == node && !node.name().equals(JUnit4Events.SET_UP_FAILED);
    }

    private void started(Descriptor node) {
        if (node.isEngine()) {
            // Discovery is over, and the launcher's listeners have set up.
            recorder.creditToAll();
            return;
        }
        enterRootOf(node);
        if (isTest(node)) {
            running.put(node.id(), null);
            reported.add(node.id());
            recorder.started(node.className(), node.name());
        }
    }

    private void skipped(Descriptor node) {
        if (!node.isEngine()) {
            enterRootOf(node);
            skipRest(node);
            leaveIfRoot(node);
        }
    }

    private void skipRest(Descriptor node) {
        if (node.test() == null) {
            node.children().forEach(this::skipRest);
        } else if (isTest(node) && reported.add(node.id())) {
            recorder.skipped(node.className(), node.name());
        }
    }

    private void finished(Descriptor node, Object result) {
        String status = call(result, "getStatus").toString();
        Throwable failure = null;
        if (status.equals("FAILED")) {
            failure = ((Optional<?>) call(result, "getThrowable")).map(Throwable.class::cast).orElseGet(AssertionError::new);
        }
        if (!node.isEngine()) {
            enterRootOf(node);
        }
        Descriptor test = node.test();
        if (test != null && running.containsKey(test.id())) {
            running.putIfAbsent(test.id(), failure);
            if (test == node) {
                recorder.finished(node.className(), node.name(), running.remove(node.id()), status.equals("ABORTED"));
            }
        } else if (failure != null) {
            recorder.rootFailed(failure);
        } else if (status.equals("ABORTED") && !node.isEngine()) {
            skipRest(node);
        }
        leaveIfRoot(node);
    }

    private void leaveIfRoot(Descriptor node) {
        if (node.isRoot()) {
            recorder.leaveRoot();
        }
    }
}
