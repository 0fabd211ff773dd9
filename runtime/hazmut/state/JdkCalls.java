package hazmut.state;

import hazmut.instrument.Origin;
import java.util.List;
import java.util.Set;

/** The calls into the JDK that may reach state which no watcher sees: all but those listed here. */
final class JdkCalls {
    static final String CHILD_PROCESSES = "child processes";

    /** Their static state is caches, or is what {@link Settings} and {@link FileWatcher} watch. */
    private static final String[] SEEN = {
        "java.beans.", "java.io.", "java.lang.", "java.math.", "java.net.", "java.nio.", "java.security.",
        "java.sql.Date", "java.sql.Time", "java.text.", "java.time.", "java.util.", "javax.annotation.", "javax.crypto.",
        "javax.inject.", "javax.net.", "javax.security.", "javax.xml.", "jdk.internal.", "sun.misc.Unsafe", "sun.reflect.",
    };

    /** The exceptions among those. Any call may notice what these set, so every test counts as a reader. */
    private static final List<JdkSetter> SETTERS = JdkSetter.of(Settings.UNSEEN);

    private static final String PREFERENCES = "java.util.prefs.";

    private static final String[] START_PROCESS = {"java.lang.ProcessBuilder.start", "java.lang.Runtime.exec"};

    private JdkCalls() {}

    /** Adds the key of whatever unseen state a call may use. */
    static void addUnseenState(String owner, String method, Set<String> keys) {
        if (!Origin.isInJdk(owner)) {
            return;
        }
        String call = owner + "." + method;
        if (Origin.isAmong(call, START_PROCESS)) {
            keys.add(CHILD_PROCESSES);
        } else if (isSetter(owner, method)) {
            keys.add(Settings.UNSEEN);
        } else if (!Origin.isAmong(call, SEEN) || call.startsWith(PREFERENCES)) {
            keys.add("unseen " + owner.substring(0, owner.lastIndexOf('.')));
        }
    }

    private static boolean isSetter(String owner, String method) {
        for (JdkSetter setter : SETTERS) {
            if (setter.className.equals(owner) && setter.methods.contains(method)) {
                return true;
            }
        }
        return false;
    }
}
