package hazmut.worker;

import hazmut.agent.Hits;
import hazmut.events.Recorder;
import hazmut.events.Watchdog;
import hazmut.instrument.CallHooks;
import hazmut.runtime.Hazmut;
import hazmut.state.SharedState;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A JVM that runs tests on request, one mutant after another. src/backend/jvm/worker.rs drives it. */
public final class Worker {
    /** Mocking libraries hold on to some of each generation of classes. */
    private static final int MOST_RELOADS = 300;

    private static Worker prepared;

    private final Channel channel = new Channel();
    private final SharedState state;
    private final Recorder recorder;
    private final Session session;
    private final ProjectClasses projectClasses;

    /** The part of the class path that can be loaded anew. */
    private final List<URL> reloadable = new ArrayList<>();

    /** The roots to run next. */
    private final List<Root> queue = new ArrayList<>();

    private LeakedThreads leakedThreads;
    private Framework framework;
    private int reloads;

    private Worker(CallHooks hooks, Instrumentation instrumentation) {
        projectClasses = new ProjectClasses(instrumentation);
        state = new SharedState(hooks, new Hits()::take);
        state.watchClasses(hooks, instrumentation);
        recorder = new Recorder(channel, state, true);
        session = new Session(recorder);
    }

    /** Called by the agent, before any class of the project is loaded. */
    public static Recorder prepare(CallHooks hooks, Instrumentation instrumentation) {
        prepared = new Worker(hooks, instrumentation);
        return prepared.recorder;
    }

    public static void main(String[] arguments) {
        Worker worker = prepared;
        try {
            worker.leakedThreads = new LeakedThreads();
            while (true) {
                worker.obey(worker.channel.receive());
            }
        } catch (Throwable fault) {
            try {
                worker.channel.send("fault", fault);
            } finally {
                // Threads that tests left behind would keep the JVM alive.
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private void obey(List<String> command) throws IOException, ReflectiveOperationException {
        String first = command.get(1);
        List<String> fields = command.subList(1, command.size());
        switch (command.get(0)) {
            case "property":
                System.setProperty(first, command.get(2));
                break;
            case "project-classes":
                projectClasses.add(new File(first));
                break;
            case "reloadable":
                reloadable.add(new File(first).getCanonicalFile().toURI().toURL());
                break;
            case "framework":
                framework = (Framework) Class.forName(first).getConstructor().newInstance();
                break;
            case "setting":
                session.settings.add(fields);
                break;
            case "ping":
                channel.send("ready");
                break;
            case "class":
                queue.add(new Root(fields));
                break;
            case "run":
                run(Integer.parseInt(first), Long.parseLong(command.get(2)), fields);
                break;
            default:
                throw new IOException("unknown command " + command);
        }
    }

    /** With {@code hangMillis} above 0 it decides itself whether a test hangs. */
    private void run(int mutant, long hangMillis, List<String> options) {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        if (options.contains("reload")) {
            loader = new Reloader(reloadable.toArray(new URL[0]));
            reloads++;
        }
        if (!options.contains("retry")) {
            state.restore();
        }
        channel.hideFromTests();
        leakedThreads.runStarts();
        recorder.reset(queue.stream().filter(root -> root.stops).map(root -> root.name).collect(Collectors.toList()));
        Watchdog watchdog = new Watchdog(recorder, leakedThreads.own, hangMillis, () -> channel.send("ready"), () -> channel.send("hung"));
        if (hangMillis > 0) {
            watchdog.start();
        }
        Hazmut.ECHO.set(Hazmut.NONE);
        Hazmut.ACTIVE.set(mutant);

        if (options.contains("together")) {
            execute(queue, loader);
        } else {
            for (int at = 0; at < queue.size() && !recorder.isStopping(); at++) {
                execute(queue.subList(at, at + 1), loader);
            }
        }
        queue.clear();
        watchdog.end();

        boolean leftThreads = awaitThreads(mutant, options.contains("record"));
        Hazmut.ACTIVE.set(Hazmut.NONE);
        if (options.contains("record")) {
            channel.send("inherited", String.join(" ", projectClasses.takeInheritedMethods()));
        }
        if (loader instanceof Reloader) {
            state.forget(loader);
        }
        boolean isSpent = leftThreads || reloads >= MOST_RELOADS || recorder.ranOutOfMemory();
        channel.send("done", Hazmut.ECHO.get(), isSpent, state.hasSandbox());
    }

    private void execute(List<Root> roots, ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
        try {
            framework.run(roots, loader, session);
        } catch (Throwable failure) {
            recorder.rootFailed(failure);
        }
        Thread.interrupted();
        recorder.leaveRoot();
        recorder.creditToAll();
    }

    /** Reports what threads reach after the last test, and returns whether the mutant left one that would do harm. */
    private boolean awaitThreads(int mutant, boolean takesCoverage) {
        if (takesCoverage) {
            leakedThreads.settle();
        } else if (mutant != Hazmut.NONE) {
            leakedThreads.await(() -> Hazmut.ECHO.get() == mutant);
        }
        // Before the mutant goes off, since a thread that spins on it would then come to rest.
        boolean isHarmful = mutant != Hazmut.NONE && leakedThreads.areHarmful();
        recorder.send("class", state.take());
        if (isHarmful) {
            state.noteBusyThreads();
            recorder.creditToAll();
        }
        return isHarmful;
    }
}
