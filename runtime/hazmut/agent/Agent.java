package hazmut.agent;

import hazmut.events.JUnit4Events;
import hazmut.events.Output;
import hazmut.events.PlatformEvents;
import hazmut.events.Recorder;
import hazmut.events.TestNgEvents;
import hazmut.events.Watchdog;
import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.runtime.Hazmut;
import hazmut.state.SharedState;
import hazmut.worker.Worker;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.nio.file.Paths;
import java.util.List;

/**
 * Runs in the build tool's own test JVMs, and in workers. In the former it turns a mutant on, and reports
 * how the JVM was started, which tests ran, and what they reached and read. No build tool tells that in full.
 */
public final class Agent {
    private static final String MAVEN = "org.codehaus.plexus.classworlds.";

    private Agent() {}

    /**
     * The options are empty for a worker. Otherwise they are the mutant's number, the milliseconds after
     * which a test hangs or 0, and the folder to report to, with commas between.
     */
    public static void premain(String options, Instrumentation instrumentation) throws IOException, UnmodifiableClassException {
        CallHooks hooks = new CallHooks(instrumentation);
        if (options == null || options.isEmpty()) {
            hear(hooks, Worker.prepare(hooks, instrumentation));
            return;
        }
        String[] parts = options.split(",", 3);
        Hazmut.ACTIVE.set(Integer.parseInt(parts[0]));
        Output report = new ReportFile(Paths.get(parts[2]));
        List<String> modules = NamedModules.letReadSwitch(instrumentation);
        String command = System.getProperty("sun.java.command", "");
        if (command.contains("GradleWorkerMain") || command.matches("(?i).*surefire.?booter.*")) {
            instrumentation.addTransformer(new Launch(report, modules));
            observeTests(hooks, report, Long.parseLong(parts[1]));
        } else if (command.startsWith(MAVEN)) {
            SharedState state = new SharedState(hooks, () -> "");
            state.watchPrograms(hooks, ".surefire.");
            reportReads(state, report);
            hooks.install();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            report.send("suite", System.getProperty("hazmut.suite", ""));
            report.send("hits", new Hits().take());
            report.send("echo", Hazmut.ECHO.get());
            if (Guard.fault() != null) {
                report.send("fault", Guard.fault());
            }
        }));
    }

    private static void observeTests(CallHooks hooks, Output report, long hangMillis) throws UnmodifiableClassException {
        SharedState state = new SharedState(hooks, () -> "");
        Recorder recorder = new Recorder(report, state, false);
        recorder.onFirstRoot(() -> {
            if (hangMillis > 0) {
                long[] bystanders = ManagementFactory.getThreadMXBean().getAllThreadIds();
                new Watchdog(recorder, bystanders, hangMillis, () -> {}, () -> {
                    report.send("hung");
                    Runtime.getRuntime().halt(1);
                }).start();
            }
        });
        reportReads(state, report);
        hear(hooks, recorder);
    }

    private static void reportReads(SharedState state, Output report) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> new Recorder(report, state, true).creditToAll()));
    }

    private static void hear(CallHooks hooks, Recorder recorder) throws UnmodifiableClassException {
        new JUnit4Events(hooks, recorder);
        new PlatformEvents(hooks, recorder);
        new TestNgEvents(hooks, recorder);
        hooks.install();
    }
}
