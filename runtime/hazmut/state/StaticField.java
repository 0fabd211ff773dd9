package hazmut.state;

import hazmut.instrument.Origin;
import hazmut.instrument.Reflection;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** One static field, with all that can be reached from it. */
final class StaticField {
    /** Stands for the fields of a class that cannot be listed. */
    static final String ALL = "*";

    final Class<?> owner;

    /** Code can read it with no hook hearing of that. */
    volatile boolean isAlwaysRead;

    final String key;

    /** Null for {@link #ALL}. */
    private final Field field;

    /** Null if its class has none. */
    private final Statics.Initialiser initialiser;

    private final Heap heap;

    /** As its class's initialiser left it. Null until then. */
    private volatile Graph initial;

    /** Its value and the hash of its graph when the last test started or ended. */
    private Object lastValue;

    private long lastHash;

    /** Until code has used it, or a field that shares an object with it, its objects need no look. */
    private boolean wasUsed;

    /** Its initial value is not known, or could not be put back. */
    private boolean isLost;

    private boolean isKnownAsMutable;

    StaticField(Class<?> owner, Field field, Statics.Initialiser initialiser, Heap heap) {
        this.owner = owner;
        this.field = field == null ? null : Reflection.open(field);
        this.initialiser = initialiser;
        this.heap = heap;
        key = "static " + owner.getName() + "." + (field == null ? ALL : field.getName());
    }

    void saveInitialValue() {
        if (field != null) {
            save(Reflection.get(field, null));
        }
    }

    /** Makes what it holds now its initial value. */
    void saveAsInitial() {
        initial.saveAgain();
        saveInitialValue();
    }

    long initialHash() {
        return isReady() ? initial.hash : 0;
    }

    /** Null until its class is initialised. */
    Long hashNow() {
        if (!isReady()) {
            return null;
        }
        Object value = Reflection.get(field, null);
        return isChanged(value) ? heap.walk(value).hash : initial.hash;
    }

    private void save(Object value) {
        Graph graph = heap.save(value);
        lastValue = value;
        lastHash = graph.hash;
        initial = graph;
    }

    /** Whether it has an initial value by now. Reading a field any earlier would initialise its class. */
    private boolean isReady() {
        boolean reportsItself = initialiser != null && initialiser.isWatched;
        if (initial != null || field == null || reportsItself || !Memory.isInitialised(owner)) {
            return initial != null;
        }
        boolean isFinal = Modifier.isFinal(field.getModifiers());
        if (initialiser == null && !isFinal) {
            save(Array.get(Array.newInstance(field.getType(), 1), 0));
        } else {
            saveInitialValue();
            isLost = !isFinal || !initial.isConstant();
        }
        return true;
    }

    void noteUse(Accesses accesses, boolean isWrite) {
        if (initialiser != null && initialiser.isRunning) {
            return;
        }
        wasUsed = true;
        if (accesses.isInInitialiser()) {
            accesses.initialisation().noteUse(this);
        }
        if (field == null) {
            accesses.useUnseen(key);
        } else if (isWrite || isReady() && !Shape.isSame(Reflection.get(field, null), lastValue)) {
            // A test that reads what it has assigned itself depends on no other.
            accesses.write(key);
        } else {
            accesses.read(key);
        }
    }

    void noteChange(Access access) {
        if (!isReady()) {
            return;
        }
        if (isAlwaysRead) {
            wasUsed = true;
            access.reads.add(key);
        }
        boolean isUsed = access.reads.contains(key) || access.writes.contains(key);
        if (isUsed && (isLost || initial.isOpaque())) {
            access.changeBlindly(key);
            access.lasting.add(key);
        }
        lastValue = Reflection.get(field, null);
        Graph now = isChanged(lastValue) ? heap.walk(lastValue) : initial;
        if (isUsed && now != initial && now.isOpaque()) {
            access.changeBlindly(key);
        } else if (now.hash != lastHash) {
            access.changes.putIfAbsent(key, now.hash);
        }
        if (isUsed && !isKnownAsMutable && isMutable(now)) {
            isKnownAsMutable = true;
            access.mutable.add(key);
        }
        lastHash = now.hash;
    }

    /** Whether code can change it without naming it in an assignment of the project's. */
    private boolean isMutable(Graph graph) {
        boolean isLibraryVariable = !Modifier.isFinal(field.getModifiers()) && !Origin.isProjectClass(owner.getName());
        return isLibraryVariable || !(field.isSynthetic() ? graph.hasConstantElements() : graph.isConstant());
    }

    private boolean isChanged(Object value) {
        return !Shape.isSame(value, initial.root) || (wasUsed || initial.isShared) && initial.hasChanged();
    }

    void restore(Access access) {
        if (!isReady()) {
            return;
        }
        Object value = Reflection.get(field, null);
        if (isChanged(value)) {
            isLost |= !initial.restore();
            if (!Shape.isSame(value, initial.root)) {
                Memory.setStatic(field, initial.root);
            }
        }
        if (isLost) {
            access.lasting.add(key);
        }
        lastValue = initial.root;
        lastHash = initial.hash;
    }
}
