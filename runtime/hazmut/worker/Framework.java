package hazmut.worker;

import java.util.List;

/** Starts a test framework as the build does. What the tests then do is heard by {@link hazmut.events.Recorder}. */
public interface Framework {
    /** Runs some roots in one execution, with their classes from {@code loader}. */
    void run(List<Root> roots, ClassLoader loader, Session session) throws Exception;
}
