package hazmut.state;

import hazmut.instrument.Reflection;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The values that threads hold for each {@link ThreadLocal}. They lie in the threads, where no static field leads. */
final class ThreadLocals {
    private static final Field[] MAPS = {
        Reflection.field(Thread.class, "threadLocals"), Reflection.field(Thread.class, "inheritableThreadLocals"),
    };
    private static final Field TABLE = Reflection.field(MAPS[0].getType(), "table");
    private static final Field VALUE = Reflection.field(TABLE.getType().getComponentType(), "value");
    private static final Field REFERENT = Reflection.field(Reference.class, "referent");

    /** Of all threads. Null until it is needed. */
    private Map<Object, List<Reference<?>>> entries;

    /** Unlike {@code get}, this runs no code of a subclass. */
    static Object referentOf(Object reference) {
        return Reflection.get(REFERENT, reference);
    }

    static boolean isSetInThisThread(Object local) {
        return entriesOf(Thread.currentThread()).containsKey(local);
    }

    void forget() {
        entries = null;
    }

    List<Object> valuesOf(Object local) {
        List<Object> values = new ArrayList<>();
        entriesFor(local).forEach(entry -> values.add(Reflection.get(VALUE, entry)));
        return values;
    }

    /** A thread takes an entry whose key is cleared for one that the collector has freed. */
    void clear(Object local) {
        entriesFor(local).forEach(Reference::clear);
        entries.remove(local);
    }

    private List<Reference<?>> entriesFor(Object local) {
        if (entries == null) {
            ThreadGroup group = Thread.currentThread().getThreadGroup();
            while (group.getParent() != null) {
                group = group.getParent();
            }
            Thread[] threads = new Thread[2 * group.activeCount() + 16];
            int count = group.enumerate(threads);
            entries = entriesOf(Arrays.copyOf(threads, count));
        }
        return entries.getOrDefault(local, Collections.emptyList());
    }

    private static Map<Object, List<Reference<?>>> entriesOf(Thread... threads) {
        Map<Object, List<Reference<?>>> found = new IdentityHashMap<>();
        for (Thread thread : threads) {
            for (Field field : MAPS) {
                Object map = Reflection.get(field, thread);
                for (Object entry : map == null ? new Object[0] : (Object[]) Reflection.get(TABLE, map)) {
                    if (entry != null) {
                        found.computeIfAbsent(referentOf(entry), local -> new ArrayList<>()).add((Reference<?>) entry);
                    }
                }
            }
        }
        return found;
    }
}
