package hazmut.state;

import hazmut.instrument.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The run of one static initialiser with all those that it sets off, and what they do to the fields
 * of other classes. A warm JVM never does that again, so restoring such a field would undo it for good.
 */
final class Initialisation {
    /** The fields that it has used, each with its hash before that. */
    private final Map<StaticField, Long> before = new HashMap<>();

    /** Those that have started and not ended, the outermost first. */
    private final List<InitialiserRun> open = new CopyOnWriteArrayList<>();

    private boolean involvesProject;

    void enter(String className) {
        open.add(new InitialiserRun(className));
        involvesProject |= Origin.isProjectClass(className);
    }

    void noteHits(String hits) {
        open.forEach(run -> run.hits.append(hits));
    }

    void noteKey(String key) {
        open.forEach(run -> run.keys.add(key));
    }

    void noteUse(StaticField field) {
        if (!before.containsKey(field)) {
            before.put(field, field.hashNow());
        }
    }

    /** Returns whether the outermost initialiser has ended. */
    boolean leave(Access access) {
        InitialiserRun ended = open.remove(open.size() - 1);
        if (ended.hits.length() > 0 || !ended.keys.isEmpty()) {
            access.initialisers.add(ended);
        }
        if (!open.isEmpty()) {
            return false;
        }
        before.forEach((field, hash) -> {
            long initial = field.initialHash();
            // A field whose own class was initialised on the way had no hash before.
            long was = hash == null ? initial : hash;
            if (field.hashNow() == null || field.hashNow() == was) {
                return;
            }
            if (involvesProject) {
                access.lasting.add(field.key);
            } else if (was == initial) {
                // A library has set itself up, as it does wherever it is used.
                field.saveAsInitial();
            }
        });
        return true;
    }
}
