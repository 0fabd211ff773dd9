package hazmut.device;

import java.lang.annotation.Annotation;
import java.util.regex.Pattern;

/** What a test class's annotations say about how it can be run. */
final class TestClassInfo {
    /** Ordered tests, and Mockito's strict runner, which looks for unused stubs in whole classes. */
    private static final Pattern INDIVISIBLE = Pattern.compile("MethodOrder|MockitoJUnitRunner(?![$.]Silent)");

    private TestClassInfo() {}

    /** Whether running only some of its tests may hide a failure. */
    static boolean isIndivisible(Class<?> type) {
        for (Annotation annotation : type.getAnnotations()) {
            if (INDIVISIBLE.matcher(annotation.toString()).find()) {
                return true;
            }
        }
        return false;
    }
}
