package hazmut.worker;

import hazmut.agent.Hits;
import hazmut.runtime.Hazmut;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A JVM that runs tests on request, one mutant after another. src/backend/jvm/worker.rs drives it. */
public final class Worker {
    /** Mocking libraries hold on to some of each generation of classes. */
    private static final int MOST_RELOADS = 300;

    private final Channel channel = new Channel();
    private final LeakedThreads leakedThreads = new LeakedThreads();
    private final Hits hits = new Hits();
    private final List<Framework> frameworks = new ArrayList<>();
    private final List<URL> projectClasses = new ArrayList<>();
    /** For each class to run next, its name and then the names of its wanted tests. */
    private final List<List<String>> queue = new ArrayList<>();
    private Pattern noise;
    private int reloads;

    private Worker() {}

    public static void main(String[] arguments) {
        Worker worker = new Worker();
        try {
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
        switch (command.get(0)) {
            case "property":
                System.setProperty(first, command.get(2));
                break;
            case "project-classes":
                projectClasses.add(new File(first).getCanonicalFile().toURI().toURL());
                break;
            case "framework":
                frameworks.add((Framework) Class.forName(first).getConstructor().newInstance());
                break;
            case "noise":
                noise = Pattern.compile(first);
                break;
            case "ping":
                channel.send("ready");
                break;
            case "class":
                queue.add(command.subList(1, command.size()));
                break;
            case "run":
                run(Integer.parseInt(first), command.subList(2, command.size()));
                break;
            default:
                throw new IOException("unknown command " + command);
        }
    }

    private void run(int mutant, List<String> options) {
        boolean records = options.contains("record");
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        if (options.contains("reload")) {
            loader = new Reloader(projectClasses.toArray(new URL[0]));
            reloads++;
        }
        channel.hideFromTests();
        leakedThreads.runStarts();
        hits.take();
        Hazmut.ECHO.set(Hazmut.NONE);
        Hazmut.ACTIVE.set(mutant);

        ClassRun last = null;
        boolean isSpent = reloads >= MOST_RELOADS;
        for (List<String> entry : queue) {
            List<String> names = entry.subList(1, entry.size());
            last = new ClassRun(names, noise, channel, records ? hits : null, options.contains("stop"));
            runClass(entry.get(0), loader, last);
            isSpent |= last.ranOutOfMemory();
            if (last.shouldStop()) {
                break;
            }
        }
        queue.clear();

        if (records) {
            leakedThreads.settle();
            channel.send("late-hits", hits.take());
        } else if (mutant != Hazmut.NONE) {
            leakedThreads.await(() -> Hazmut.ECHO.get() == mutant);
            channel.send("footprint", hits.take());
        }
        // Before the mutant goes off, since a thread that spins on it would then come to rest.
        isSpent |= mutant != Hazmut.NONE && leakedThreads.areHarmful();
        Hazmut.ACTIVE.set(Hazmut.NONE);
        channel.send("done", Hazmut.ECHO.get(), isSpent);
    }

    private void runClass(String name, ClassLoader loader, ClassRun run) {
        channel.send("class", name);
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Class<?> type = Class.forName(name, false, loader);
            // The baseline then learns that this class needs a new JVM for fresh state.
            if (loader instanceof Reloader && type.getClassLoader() != loader) {
                throw new ClassNotFoundException(name + " was not loaded anew");
            }
            TestClassInfo info = new TestClassInfo(type);
            channel.send("class-info", info.isSandboxed, info.isIndivisible);
            for (Framework framework : frameworks) {
                if (!run.shouldStop()) {
                    framework.run(type, run);
                }
            }
        } catch (Throwable failure) {
            run.classFailed(failure);
        }
        Thread.interrupted();
        run.reportClassHits();
    }
}
