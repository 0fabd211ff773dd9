package hazmut.worker;

import java.lang.annotation.Annotation;
import java.util.regex.Pattern;

/** What a test class's annotations say about how it can be run. It goes into test APKs too. */
public final class TestClassInfo {
    private static final Pattern SANDBOXED = Pattern.compile("(?i)robolectric|powermock|AndroidJUnit4");

    /** Ordered tests, and Mockito's strict runner, which looks for unused stubs in whole classes. */
    private static final Pattern INDIVISIBLE =
            Pattern.compile("MethodOrder|PER_CLASS|MockitoJUnitRunner(?![$.]Silent)");

    /** Its runner loads the app in a class loader of its own, which it keeps. */
    final boolean isSandboxed;

    /** Running only some of its tests may hide a failure. */
    public final boolean isIndivisible;

    public TestClassInfo(Class<?> type) {
        StringBuilder names = new StringBuilder();
        for (Annotation annotation : type.getAnnotations()) {
            names.append(annotation);
            if (annotation.annotationType().getName().equals("org.junit.runner.RunWith")) {
                for (Class<?> it = runner(annotation); it != null; it = it.getSuperclass()) {
                    names.append(it.getName().contains("MockitoJUnitRunner") ? "" : it.getName());
                }
            }
        }
        isSandboxed = SANDBOXED.matcher(names).find();
        isIndivisible = INDIVISIBLE.matcher(names).find();
    }

    private static Class<?> runner(Annotation runWith) {
        try {
            return (Class<?>) runWith.annotationType().getMethod("value").invoke(runWith);
        } catch (ReflectiveOperationException missingRunner) {
            return null;
        }
    }
}
