package hazmut.worker;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A class that the build hands to the framework, and those of its tests that are to run. */
public final class Root {
    public final String name;

    /** A failure in it ends the trial. */
    final boolean stops;

    /** All that the build runs of it is wanted, under whatever names a mutant gives its cases. */
    private final boolean isWhole;

    /** As {@code class#test}, and the same without the part that names a case. */
    private final Set<String> tests;

    private final Set<String> methods = new HashSet<>();

    /** The fields are its name, {@code whole} or {@code part}, {@code stop} or {@code all}, and its tests. */
    Root(List<String> fields) {
        name = fields.get(0);
        isWhole = fields.get(1).equals("whole");
        stops = fields.get(2).equals("stop");
        tests = new HashSet<>(fields.subList(3, fields.size()));
        tests.forEach(test -> methods.add(withoutCase(test)));
    }

    public boolean wantsMethod(String className, String method) {
        return methods.contains(withoutCase(className + "#" + method));
    }

    /** For a test of JUnit 4, whose runner may call it what it likes. */
    public boolean wantsCase(String className, String test, ClassLoader loader) {
        if (!isWhole) {
            return tests.contains(className + "#" + test);
        }
        return wantsMethod(className, test) || !isMethod(className, withoutCase(test), loader);
    }

    private static String withoutCase(String test) {
        return test.split("\\[", 2)[0];
    }

    private static boolean isMethod(String className, String name, ClassLoader loader) {
        try {
            for (Method method : Class.forName(className, false, loader).getMethods()) {
                if (method.getName().equals(name)) {
                    return true;
                }
            }
            return false;
        } catch (ClassNotFoundException | LinkageError noClass) {
            return false;
        }
    }
}
