package hazmut.state;

import hazmut.instrument.Reflection;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** The objects that can be reached from one value, at one moment. */
final class Graph {
    /** A larger graph counts as opaque. */
    private static final int MOST_OBJECTS = 20_000;

    final Object root;

    /** Of its structure and values, so it can be compared with that of another JVM. */
    final long hash;

    /** Another static field reaches one of its objects. */
    volatile boolean isShared;

    private final Heap heap;
    private final List<Copy> copies = new ArrayList<>();
    private final List<Object> possibleMocks = new ArrayList<>();
    private boolean hasOpaque;
    private int variableObjects;

    Graph(Object root, Heap heap, boolean makesCopies) {
        this.root = root;
        this.heap = heap;
        hash = new Walk(makesCopies).from(root);
    }

    boolean isConstant() {
        return variableObjects == 0 && !hasOpaque;
    }

    /** The same, but for the one array in which an enum keeps its constants, which nobody is handed. */
    boolean hasConstantElements() {
        return variableObjects <= 1 && !hasOpaque;
    }

    /** Whether some of its state cannot be seen. */
    boolean isOpaque() {
        return hasOpaque || possibleMocks.stream().anyMatch(heap.mocks::isMock);
    }

    boolean hasChanged() {
        for (Copy copy : copies) {
            if (copy.differs()) {
                return true;
            }
        }
        return false;
    }

    /** Takes what its objects hold now for their copies. */
    void saveAgain() {
        copies.forEach(Copy::save);
    }

    /** Returns whether all could be put back. */
    boolean restore() {
        boolean isWhole = true;
        for (Copy copy : copies) {
            isWhole &= !copy.differs() || copy.restore();
        }
        return isWhole;
    }

    /** The hash is a sum over all values, each mixed with a hash of the way to it. */
    private final class Walk {
        private final boolean makesCopies;
        private final Map<Object, Long> ways = new IdentityHashMap<>(4);
        private final Queue<Object> pending = new ArrayDeque<>(4);
        private long sum;

        Walk(boolean makesCopies) {
            this.makesCopies = makesCopies;
        }

        long from(Object value) {
            reach(value, 1);
            while (!pending.isEmpty() && ways.size() <= MOST_OBJECTS) {
                visit(pending.remove());
            }
            hasOpaque |= !pending.isEmpty();
            return sum;
        }

        private void reach(Object value, long way) {
            // An array that holds nothing adds nothing, so a list that was cleared equals a new one.
            if (value == null || value instanceof Object[] && ((Object[]) value).length == 0) {
                return;
            }
            Shape shape = Shape.of(value);
            if (shape.kind == Shape.Kind.CONSTANT) {
                sum += mix(way, value instanceof Class || value instanceof Enum ? value.toString().hashCode() : hashOf(value, shape));
            } else if (ways.containsKey(value)) {
                sum += mix(way, ways.get(value));
            } else {
                ways.put(value, way);
                pending.add(value);
            }
        }

        private void visit(Object object) {
            Shape shape = Shape.of(object);
            long way = ways.get(object);
            Copy copy = makesCopies ? heap.copy(object, shape, Graph.this) : null;
            if (copy != null) {
                copies.add(copy);
            }
            variableObjects += shape.kind != Shape.Kind.FIELDS || !shape.variables.isEmpty() ? 1 : 0;
            switch (shape.kind) {
                case FIELDS:
                    visitFields(object, shape, way);
                    break;
                case ARRAY:
                    if (object instanceof Object[]) {
                        reachEach(Arrays.asList((Object[]) object), way);
                    } else {
                        sum += mix(way, Arrays.deepHashCode(new Object[] {object}));
                    }
                    break;
                case THREAD_LOCAL:
                    if (!makesCopies) {
                        reachEach(heap.threadLocals.valuesOf(object), way);
                    }
                    break;
                case EXECUTOR:
                    sum += mix(way, Copy.stateOfExecutor(object));
                    break;
                default:
                    hasOpaque = true;
            }
        }

        private void visitFields(Object object, Shape shape, long way) {
            sum += mix(way, shape.hash);
            if (!shape.isOfJdk) {
                possibleMocks.add(object);
            }
            if (object instanceof Enum) {
                reach(((Enum<?>) object).name(), mix(way, -1));
            } else if (object instanceof Reference) {
                reach(ThreadLocals.referentOf(object), mix(way, -1));
            }
            int slot = 0;
            for (Field field : shape.fields) {
                reach(Reflection.get(field, object), mix(way, slot++));
            }
        }

        private void reachEach(List<Object> values, long way) {
            for (int slot = 0; slot < values.size(); slot++) {
                reach(values.get(slot), mix(way, slot));
            }
        }
    }

    /** No code of the project's or of a library's may run, so theirs are known by identity. */
    private static long hashOf(Object constant, Shape shape) {
        if (constant.getClass() == Object.class) {
            return 0;
        }
        boolean hasValue = shape.isOfJdk && !(constant instanceof URL);
        return mix(shape.hash, hasValue ? constant.hashCode() : System.identityHashCode(constant));
    }

    private static long mix(long one, long other) {
        long mixed = (one ^ one >>> 29) * 0x9E3779B97F4A7C15L + other;
        return (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    }
}
