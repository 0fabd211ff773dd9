package hazmut.state;

import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What code did to shared state in one stretch of time. Each piece of state has a key, such as
 * {@code static a.B.c} or {@code file PATH}. The other side is src/coverage/state.rs.
 */
public final class Access {
    /** What it may depend on. */
    public final Set<String> reads = ConcurrentHashMap.newKeySet();

    /** What it may have set, if only to the value that it had. */
    public final Set<String> writes = ConcurrentHashMap.newKeySet();

    /** What it read or wrote while a class was initialised, which no later run in this JVM repeats. */
    public final Set<String> captures = ConcurrentHashMap.newKeySet();

    /** What cannot be put back as a new JVM would have it. */
    public final Set<String> lasting = ConcurrentHashMap.newKeySet();

    /** What may be changed with no assignment to show it: a static field's object, or a file that watched code uses. */
    public final Set<String> mutable = ConcurrentHashMap.newKeySet();

    /** What is not as it was before, each with a hash of what it is now. */
    public final Map<String, Long> changes = new ConcurrentHashMap<>();

    public final Queue<InitialiserRun> initialisers = new ConcurrentLinkedQueue<>();

    /** Notes a change to something that cannot be looked into, and so equals no other. */
    public void changeBlindly(String key) {
        changes.put(key, System.nanoTime());
    }
}
