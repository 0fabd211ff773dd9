package hazmut.state;

/** Watches one kind of state that can outlast a test. */
interface Watcher {
    /** Adds what has changed since the last call. */
    void noteChanges(Access access);

    /** Puts the state back to what a new JVM would have, and adds what it cannot to {@link Access#lasting}. */
    void restore(Access access);
}
