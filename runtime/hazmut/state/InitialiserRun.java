package hazmut.state;

import java.util.HashSet;
import java.util.Set;

/** What one class's static initialiser reached and used. Every user of the class depends on that. */
public final class InitialiserRun {
    public final String className;
    public final StringBuffer hits = new StringBuffer();
    public final Set<String> keys = new HashSet<>();

    InitialiserRun(String className) {
        this.className = className;
    }
}
