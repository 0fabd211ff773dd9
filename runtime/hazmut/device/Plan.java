package hazmut.device;

import hazmut.agent.Wire;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;
import org.junit.runners.model.RunnerBuilder;

/**
 * A JUnit suite that runs the tests which a file names, in its order and as often as it names them.
 * The other side is src/backend/device/plan.rs.
 *
 * <p>As any suite, it is handed the instrumentation's own builder, so tests run as they always do.
 * This package is compiled with the user's tests, so it keeps to Java 7 syntax.
 */
@RunWith(Plan.class)
public final class Plan extends Runner {
    private final List<Unit> units = new ArrayList<>();
    private final Channel channel = new Channel();
    private Pattern noise;
    private boolean stopsAtFailure;

    /**
     * Called by JUnit. With no plan, as when the runner scans for tests, the suite is empty.
     *
     * @param self this class
     * @param builder makes the runners of the user's classes
     * @throws IOException if the plan cannot be read
     * @throws ReflectiveOperationException if the instrumentation is of an unknown kind
     */
    public Plan(Class<?> self, RunnerBuilder builder) throws IOException, ReflectiveOperationException {
        String path = channel.open();
        if (path == null) {
            return;
        }
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(new FileInputStream(path), "UTF-8"))) {
            List<String> header = Wire.decode(lines.readLine());
            stopsAtFailure = header.get(0).equals("stop");
            channel.start(header.get(0).equals("record"));
            noise = Pattern.compile(header.get(1));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                units.add(new Unit(Wire.decode(line), builder));
            }
        }
    }

    @Override
    public Description getDescription() {
        Description all = Description.createSuiteDescription(Plan.class);
        for (Unit unit : units) {
            if (unit.runner != null) {
                all.addChild(unit.runner.getDescription());
            }
        }
        return all;
    }

    @Override
    public void run(RunNotifier notifier) {
        if (units.isEmpty()) {
            return;
        }
        try {
            for (Unit unit : units) {
                unit.run(notifier);
            }
        } catch (StoppedByUserException atFirstFailure) {
            // The instrumentation ends as after any other run.
        }
        channel.sendEcho();
    }

    /** Some tests of one class. */
    private final class Unit extends Filter {
        private final boolean endsPass;
        private final Set<String> names;
        private final String earlyHits;
        private boolean isIndivisible;
        private Runner runner;

        Unit(List<String> fields, RunnerBuilder builder) {
            endsPass = Boolean.parseBoolean(fields.get(0));
            names = new HashSet<>(fields.subList(2, fields.size()));
            try {
                Class<?> type = Class.forName(fields.get(1), false, Plan.class.getClassLoader());
                isIndivisible = TestClassInfo.isIndivisible(type);
                runner = builder.safeRunnerForClass(type);
                apply(runner);
            } catch (ClassNotFoundException | NoTestsRemainException missing) {
                // hazmut sees that its tests did not run.
                runner = null;
            }
            // Parameters are computed by now, and before the first class the app has started.
            earlyHits = channel.takeHits();
        }

        @Override
        public boolean shouldRun(Description description) {
            for (Description child : description.getChildren()) {
                if (shouldRun(child)) {
                    return true;
                }
            }
            String name = description.getMethodName();
            return name != null
                    && (name.equals("initializationError") || names.contains(noise.matcher(name).replaceAll("$1")));
        }

        @Override
        public String describe() {
            return "the tests that hazmut asks for";
        }

        void run(final RunNotifier notifier) {
            channel.send("unit " + isIndivisible);
            if (runner == null) {
                return;
            }
            channel.sendHits(earlyHits);
            RunListener listener = new RunListener() {
                @Override
                public void testStarted(Description description) {
                    channel.sendHits(channel.takeHits());
                }

                @Override
                public void testFinished(Description description) {
                    channel.sendHits(channel.takeHits());
                }

                @Override
                public void testFailure(Failure failure) {
                    Description failed = failure.getDescription();
                    if (stopsAtFailure && (failed.getMethodName() == null || shouldRun(failed))) {
                        notifier.pleaseStop();
                    }
                }
            };
            // First, so that a test's hits arrive between the runner's news of its start and its end.
            notifier.addFirstListener(listener);
            runner.run(notifier);
            notifier.removeListener(listener);
            channel.sendHits(channel.takeHits());
            if (endsPass) {
                channel.sendLateHits();
            }
        }
    }
}
