package hazmut.maven;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** Reports when tests ran, and when and where other goals wrote. src/build/workspace/leftovers.rs reads it. */
final class Steps {
    private final Path file;
    private final Map<MojoExecution, Long> starts = new ConcurrentHashMap<>();

    private Steps(Path file) {
        this.file = file;
    }

    static void report(MavenSession session, Path file) {
        Steps steps = new Steps(file);
        ExecutionListener own = session.getRequest().getExecutionListener();
        Class<?>[] types = {ExecutionListener.class};
        session.getRequest().setExecutionListener((ExecutionListener) Proxy.newProxyInstance(types[0].getClassLoader(), types, (proxy, method, arguments) -> {
            if (method.getName().matches("mojo(Started|Succeeded|Failed)")) {
                steps.note((ExecutionEvent) arguments[0]);
            }
            return method.invoke(own, arguments);
        }));
    }

    private synchronized void note(ExecutionEvent event) throws IOException {
        MojoExecution goal = event.getMojoExecution();
        boolean isStart = event.getType() == ExecutionEvent.Type.MojoStarted;
        long now = System.currentTimeMillis();
        if (Suite.runsTests(goal.getArtifactId(), goal.getGoal())) {
            String name = event.getProject().getId() + "@" + goal.getExecutionId();
            append(Json.object("step", isStart ? "tests-start" : "tests-end", "name", name, "time", now));
        } else if (isStart) {
            starts.put(goal, now);
        } else {
            Object outputs = Collections.singletonList(event.getProject().getBuild().getDirectory());
            append(Json.object("step", "other", "start", starts.get(goal), "end", now, "outputs", outputs));
        }
    }

    private void append(Map<String, Object> step) throws IOException {
        Files.write(file, Collections.singletonList(Json.write(step)), StandardOpenOption.APPEND);
    }
}
