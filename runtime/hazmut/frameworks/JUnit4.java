package hazmut.frameworks;

import hazmut.events.JUnit4Events;
import hazmut.worker.Framework;
import hazmut.worker.Root;
import hazmut.worker.Session;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;

/** JUnit 3 and 4, with whatever runner a class asks for. */
public final class JUnit4 implements Framework {
    public JUnit4() {}

    @Override
    public void run(List<Root> roots, ClassLoader loader, Session session) throws ReflectiveOperationException {
        RunNotifier notifier = new RunNotifier();
        Result result = new Result();
        notifier.addListener(result.createListener());
        notifier.addListener(new RunListener() {
            @Override
            public void testFinished(Description test) {
                if (session.recorder.isStopping()) {
                    notifier.pleaseStop();
                }
            }
        });
        session.listeners(loader).forEach(listener -> notifier.addListener((RunListener) listener));
        notifier.fireTestRunStarted(Description.createSuiteDescription("all"));
        Map<Root, Runner> runners = new HashMap<>();
        for (Root root : session.settings("eager").isEmpty() ? Collections.<Root>emptyList() : roots) {
            runners.put(root, runnerFor(Class.forName(root.name, false, loader)));
        }
        session.recorder.creditToAll();
        for (Root root : roots) {
            if (!session.recorder.isStopping()) {
                Class<?> type = Class.forName(root.name, false, loader);
                session.recorder.enterRoot(root.name, JUnit4Events.isPlain(type));
                run(runners.computeIfAbsent(root, none -> runnerFor(type)), new Wanted(root, loader), notifier, session);
                session.recorder.leaveRoot();
            }
        }
        notifier.fireTestRunFinished(result);
    }

    private static Runner runnerFor(Class<?> type) {
        return Request.aClass(type).getRunner();
    }

    private static void run(Runner runner, Wanted wanted, RunNotifier notifier, Session session) {
        try {
            // Some runners check more when no filter is set, so one is set only where the build sets one, or at need.
            boolean needsFilter = !session.settings("filtered").isEmpty() || !wanted.all(runner.getDescription());
            if (needsFilter && !(runner instanceof ErrorReportingRunner)) {
                wanted.apply(runner);
            }
            runner.run(notifier);
        } catch (NoTestsRemainException | StoppedByUserException nothingIsLeft) {
            // hazmut sees which tests did not run.
        }
    }

    private static final class Wanted extends Filter {
        private final Root root;
        private final ClassLoader loader;

        Wanted(Root root, ClassLoader loader) {
            this.root = root;
            this.loader = loader;
        }

        boolean all(Description tests) {
            return tests.isTest() ? shouldRun(tests) : tests.getChildren().stream().allMatch(this::all);
        }

        @Override
        public boolean shouldRun(Description tests) {
            if (tests.isTest()) {
                return root.wantsCase(tests.getClassName(), JUnit4Events.nameOf(tests), loader);
            }
            return tests.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return "the tests that hazmut asked for";
        }
    }
}
