package hazmut.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The modules of a project with module-info.java. All is by reflection, since Java 8 has none. */
final class NamedModules {
    private NamedModules() {}

    /** Lets each module on the module path read the class path, where the switch is, and names them. */
    static List<String> letReadSwitch(Instrumentation instrumentation) {
        List<String> names = new ArrayList<>();
        if (System.getProperty("jdk.module.path") == null) {
            return names;
        }
        try {
            Class<?> type = Class.forName("java.lang.Module");
            Class<?> layer = Class.forName("java.lang.ModuleLayer");
            ClassLoader system = ClassLoader.getSystemClassLoader();
            Object unnamed = ClassLoader.class.getMethod("getUnnamedModule").invoke(system);
            Method redefine = Instrumentation.class.getMethod(
                    "redefineModule", type, Set.class, Map.class, Map.class, Set.class, Map.class);
            for (Object module : (Set<?>) layer.getMethod("modules").invoke(layer.getMethod("boot").invoke(null))) {
                String name = (String) type.getMethod("getName").invoke(module);
                if (type.getMethod("getClassLoader").invoke(module) == system && !name.startsWith("jdk.")) {
                    Map<?, ?> none = Collections.emptyMap();
                    redefine.invoke(
                            instrumentation, module, Collections.singleton(unnamed), none, none, Collections.emptySet(), none);
                    names.add(name);
                }
            }
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException("cannot open the project's modules to hazmut", error);
        }
        return names;
    }
}
