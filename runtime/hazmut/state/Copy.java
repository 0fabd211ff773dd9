package hazmut.state;

import hazmut.instrument.Reflection;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** What one object held when it was first seen. */
abstract class Copy {
    /** The graph in which that was. */
    Graph firstGraph;

    abstract void save();

    abstract boolean differs();

    /** Returns whether it could. */
    abstract boolean restore();

    /** Null for an object that cannot change. */
    static Copy of(Object object, Shape shape, Graph graph, ThreadLocals threadLocals) {
        Copy copy = null;
        if (shape.kind == Shape.Kind.FIELDS && !shape.variables.isEmpty()) {
            copy = new OfFields(object, shape.variables);
        } else if (shape.kind == Shape.Kind.ARRAY && Array.getLength(object) > 0) {
            copy = new OfArray(object);
        } else if (shape.kind == Shape.Kind.THREAD_LOCAL) {
            copy = new OfThreadLocal(object, threadLocals);
        } else if (shape.kind == Shape.Kind.EXECUTOR) {
            copy = new OfExecutor(object);
        }
        if (copy != null) {
            copy.firstGraph = graph;
            copy.save();
        }
        return copy;
    }

    static int stateOfExecutor(Object executor) {
        if (executor instanceof ExecutorService && ((ExecutorService) executor).isShutdown()) {
            return -1;
        }
        return executor instanceof ThreadPoolExecutor ? ((ThreadPoolExecutor) executor).getQueue().size() : 0;
    }

    private static final class OfFields extends Copy {
        private final Object object;
        private final List<Field> fields;
        private final Object[] values;

        OfFields(Object object, List<Field> fields) {
            this.object = object;
            this.fields = fields;
            values = new Object[fields.size()];
        }

        @Override
        void save() {
            for (int at = 0; at < values.length; at++) {
                values[at] = Reflection.get(fields.get(at), object);
            }
        }

        @Override
        boolean differs() {
            for (int at = 0; at < values.length; at++) {
                if (!Shape.isSame(values[at], Reflection.get(fields.get(at), object))) {
                    return true;
                }
            }
            return false;
        }

        @Override
        boolean restore() {
            try {
                for (int at = 0; at < values.length; at++) {
                    fields.get(at).set(object, values[at]);
                }
                return true;
            } catch (IllegalAccessException refused) {
                return false;
            }
        }
    }

    private static final class OfArray extends Copy {
        private final Object array;
        private final Object saved;
        private final int length;

        OfArray(Object array) {
            this.array = array;
            length = Array.getLength(array);
            saved = Array.newInstance(array.getClass().getComponentType(), length);
        }

        @Override
        void save() {
            System.arraycopy(array, 0, saved, 0, length);
        }

        @Override
        boolean differs() {
            if (!(array instanceof Object[])) {
                return !Objects.deepEquals(array, saved);
            }
            for (int at = 0; at < length; at++) {
                if (((Object[]) array)[at] != ((Object[]) saved)[at]) {
                    return true;
                }
            }
            return false;
        }

        @Override
        boolean restore() {
            System.arraycopy(saved, 0, array, 0, length);
            return true;
        }
    }

    /** No thread has a value in it, unless an initialiser gave it one. Such a value cannot be put back. */
    private static final class OfThreadLocal extends Copy {
        private final Object local;
        private final ThreadLocals threadLocals;
        private boolean hadValue;

        OfThreadLocal(Object local, ThreadLocals threadLocals) {
            this.local = local;
            this.threadLocals = threadLocals;
        }

        @Override
        void save() {
            hadValue = ThreadLocals.isSetInThisThread(local);
        }

        @Override
        boolean differs() {
            return hadValue || !threadLocals.valuesOf(local).isEmpty();
        }

        @Override
        boolean restore() {
            if (!hadValue) {
                threadLocals.clear(local);
            }
            return !hadValue;
        }
    }

    private static final class OfExecutor extends Copy {
        private final Object executor;
        private int state;

        OfExecutor(Object executor) {
            this.executor = executor;
        }

        @Override
        void save() {
            state = stateOfExecutor(executor);
        }

        @Override
        boolean differs() {
            return stateOfExecutor(executor) != state;
        }

        @Override
        boolean restore() {
            return false;
        }
    }
}
