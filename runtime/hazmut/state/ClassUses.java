package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.hazmut.Hooks;

/**
 * The project's classes that watched code reaches by reflection, where no source names them, and the files
 * whose line numbers it reads off a stack. No test changes those, but an edit does, so selection needs to know.
 */
final class ClassUses {
    static final String CLASS = "class ";

    private ClassUses() {}

    static void watch(CallHooks hooks, Accesses accesses) {
        String type = Class.class.getName();
        hooks.add(type, "get(Declared)?Methods?\\(", reading("methods ", accesses));
        hooks.add(type, "get((Declared)?Fields?|RecordComponents|EnumConstants)\\(", reading("fields ", accesses));
        hooks.add(type, "(get(Declared)?(Constructors?|Classes|Annotations?)|isAnnotationPresent|newInstance)\\(", reading(CLASS, accesses));
        hooks.add(StackTraceElement.class.getName(), "(getLineNumber|toString)\\(", Guard.around((self, none, nothing) -> {
            StackTraceElement frame = (StackTraceElement) self;
            if (Origin.isProjectClass(frame.getClassName()) && Origin.ofCaller() == Origin.WATCHED) {
                accesses.read("line-numbers " + frame.getFileName());
            }
        }));
        // The class may not exist yet.
        Hooks.Hook byName = Guard.around((none, name, loader) -> {
            if (Origin.ofCaller() == Origin.WATCHED) {
                accesses.read(CLASS + name);
            }
        });
        hooks.add(type, "forName\\(Ljava/lang/String;", (none, name, loader) -> {
            if (name != null && !Origin.isInJdk((String) name)) {
                byName.on(none, name, loader);
            }
        });
    }

    private static Hooks.Hook reading(String kind, Accesses accesses) {
        Hooks.Hook guarded = Guard.around((type, first, second) -> {
            if (Origin.ofCaller() == Origin.WATCHED) {
                readWithSupertypes(kind, (Class<?>) type, accesses);
            }
        });
        return (type, first, second) -> {
            if (Origin.isProjectClass(((Class<?>) type).getName())) {
                guarded.on(type, first, second);
            }
        };
    }

    private static void readWithSupertypes(String kind, Class<?> type, Accesses accesses) {
        if (type != null && Origin.isProjectClass(type.getName())) {
            accesses.read(kind + type.getName());
            readWithSupertypes(kind, type.getSuperclass(), accesses);
            for (Class<?> implemented : type.getInterfaces()) {
                readWithSupertypes(kind, implemented, accesses);
            }
        }
    }
}
