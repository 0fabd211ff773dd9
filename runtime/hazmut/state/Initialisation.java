package hazmut.state;

import java.util.HashMap;
import java.util.Map;

/**
 * The run of one static initialiser with all those that it sets off, and what they do to the fields
 * of other classes. A warm JVM never does that again, so restoring such a field would undo it for good.
 */
final class Initialisation {
    /** The fields that it has used, each with its hash before that. */
    private final Map<StaticField, Long> before = new HashMap<>();

    private int depth;
    private boolean involvesProject;

    void enter(boolean isOfProject) {
        depth++;
        involvesProject |= isOfProject;
    }

    void noteUse(StaticField field) {
        if (!before.containsKey(field)) {
            before.put(field, field.hashNow());
        }
    }

    /** Returns whether the outermost initialiser has ended. */
    boolean leave(Access access) {
        if (--depth > 0) {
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
