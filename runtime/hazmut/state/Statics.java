package hazmut.state;

import hazmut.bytecode.Member;
import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.hazmut.Hooks;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The static fields of watched classes. No lock is held here, since any of this may load a class. */
final class Statics implements Watcher {
    private final Accesses accesses;
    private final Heap heap;
    private final Map<ClassLoader, Map<String, Initialiser>> initialisers = new ConcurrentHashMap<>();
    private final Map<Class<?>, Map<String, StaticField>> byClass = new ConcurrentHashMap<>();
    private final Queue<StaticField> all = new ConcurrentLinkedQueue<>();

    Statics(CallHooks hooks, Accesses accesses, Mocks mocks) {
        this.accesses = accesses;
        heap = new Heap(mocks);
        hooks.add(Field.class.getName(), "get\\w*\\(Ljava/lang/Object;\\)", byReflection(false));
        hooks.add(Field.class.getName(), "set\\w*\\(Ljava/lang/Object;", byReflection(true));
        // What goes through a handle later cannot be seen.
        hooks.add("java.lang.invoke.MethodHandles$Lookup", "unreflect(Getter|VarHandle)\\(", Guard.around((lookup, field, none) -> {
            StaticField watched = field == null ? null : of((Field) field);
            if (watched != null) {
                watched.isAlwaysRead = true;
            }
        }));
    }

    private Hooks.Hook byReflection(boolean isWrite) {
        Hooks.Hook guarded = Guard.around((field, first, second) -> {
            StaticField watched = of((Field) field);
            if (watched != null) {
                watched.noteUse(accesses, isWrite);
            }
        });
        return (field, first, second) -> {
            if (Modifier.isStatic(((Field) field).getModifiers())) {
                guarded.on(field, first, second);
            }
        };
    }

    /** The static initialiser of one class. What it leaves is the state that the class is restored to. */
    final class Initialiser {
        private final String className;
        private final ClassLoader loader;

        /** Whether it reports its start and its end. */
        final boolean isWatched;

        volatile boolean isRunning;

        private Initialiser(String className, ClassLoader loader, boolean isWatched) {
            this.className = className;
            this.loader = loader;
            this.isWatched = isWatched;
        }

        void starts() {
            isRunning = true;
            accesses.initialiserStarts(className);
        }

        void ends() {
            Guard.run(() -> fieldsOf(load(className, loader)).values().forEach(StaticField::saveInitialValue));
            isRunning = false;
            Guard.run(accesses::initialiserEnds);
        }
    }

    Initialiser addInitialiser(String className, ClassLoader loader, boolean isWatched) {
        Initialiser initialiser = new Initialiser(className, loader, isWatched);
        initialisers.computeIfAbsent(loader, key -> new ConcurrentHashMap<>()).put(className, initialiser);
        return initialiser;
    }

    /** The field that code from {@code loader} means, or null if that is none that is watched. */
    StaticField find(Member member, ClassLoader loader) {
        String owner = member.owner.replace('/', '.');
        return Origin.of(owner, loader) == Origin.RUNTIME ? null : find(load(owner, loader), member.name);
    }

    private StaticField find(Class<?> type, String name) {
        if (type == null) {
            return null;
        }
        Map<String, StaticField> own = fieldsOf(type);
        if (own.containsKey(name) || own.containsKey(StaticField.ALL)) {
            return own.getOrDefault(name, own.get(StaticField.ALL));
        }
        List<Class<?>> parents = new ArrayList<>(Arrays.asList(type.getInterfaces()));
        parents.add(type.getSuperclass());
        return parents.stream().map(parent -> find(parent, name)).filter(field -> field != null).findFirst().orElse(null);
    }

    private StaticField of(Field field) {
        return Modifier.isStatic(field.getModifiers()) ? fieldsOf(field.getDeclaringClass()).get(field.getName()) : null;
    }

    /** Null for a class that is missing, which code may name and never reach. */
    private static Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError missing) {
            return null;
        }
    }

    private Map<String, StaticField> fieldsOf(Class<?> type) {
        Map<String, StaticField> known = type == null ? Collections.emptyMap() : byClass.get(type);
        if (known != null) {
            return known;
        }
        Map<String, StaticField> fields = Origin.of(type) == Origin.WATCHED ? declaredIn(type) : Collections.emptyMap();
        known = byClass.putIfAbsent(type, fields);
        if (known == null) {
            all.addAll(fields.values());
        }
        return known == null ? fields : known;
    }

    private Map<String, StaticField> declaredIn(Class<?> type) {
        Initialiser initialiser = initialisers.getOrDefault(type.getClassLoader(), Collections.emptyMap()).get(type.getName());
        Map<String, StaticField> fields = new HashMap<>();
        try {
            for (Field field : type.getDeclaredFields()) {
                // A compiler's own fields are caches, but an enum's lead to its constants.
                if (Modifier.isStatic(field.getModifiers()) && (!field.isSynthetic() || type.isEnum())) {
                    fields.put(field.getName(), new StaticField(type, field, initialiser, heap));
                }
            }
        } catch (LinkageError typeOfFieldIsMissing) {
            fields.put(StaticField.ALL, new StaticField(type, null, initialiser, heap));
        }
        return fields;
    }

    void forget(ClassLoader loader) {
        initialisers.remove(loader);
        byClass.keySet().removeIf(type -> type.getClassLoader() == loader);
        all.removeIf(field -> field.owner.getClassLoader() == loader);
    }

    @Override
    public void noteChanges(Access access) {
        heap.threadsHaveRun();
        all.forEach(field -> field.noteChange(access));
    }

    @Override
    public void restore(Access access) {
        heap.threadsHaveRun();
        all.forEach(field -> field.restore(access));
    }
}
