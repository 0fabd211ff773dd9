package hazmut.instrument;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Whose code a class is. Only the state of {@link #WATCHED} code is observed, and every class is
 * that unless it is listed here. So a name that these lists lack costs time, and never a verdict.
 */
public enum Origin {
    /** The project's, or a library's. */
    WATCHED,
    /** The JDK's, a language's, or a plain utility's. It acts for its caller, and its own static state is caches. */
    RUNTIME,
    /** That of a test framework, which keeps what it holds for one test from the next. */
    FRAMEWORK,
    /** Gradle's, Maven's or hazmut's. */
    TOOL;

    private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};

    private static final String[] RUNTIMES = {
        "android.app.PropertyInvalidatedCache", "android.util.ArrayMap", "android.util.ArraySet",
        "com.google.common.base.", "com.google.common.collect.", "com.sun.tools.", "jdk.", "sun.",
        "org.bouncycastle.asn1.", "org.bouncycastle.jcajce.provider.", "org.bouncycastle.jce.provider.",
        "kotlin.", "groovy.", "groovyjarjar", "org.apache.groovy.", "org.codehaus.groovy.",
        "kotlinx.coroutines.DebugKt", "kotlinx.coroutines.DefaultExecutor", "kotlinx.coroutines.ThreadLocalEventLoop", "kotlinx.coroutines.debug.",
        "kotlinx.coroutines.internal.ExceptionsConstructor", "kotlinx.coroutines.scheduling.",
    };

    private static final String[] FRAMEWORKS = {
        "androidx.test.", "io.github.classgraph.", "io.kotest.", "io.mockk.", "junit.", "net.bytebuddy.",
        "nonapi.io.github.classgraph.", "org.hamcrest.", "org.jacoco.", "org.junit.", "org.mockito.", "org.objectweb.asm.",
        "org.objenesis.", "org.opentest4j.", "org.robolectric.", "org.spockframework.", "org.testng.", "spock.",
    };

    /** The Android platform. It is a framework's only where Robolectric loads it, and sets it up for each test. */
    private static final String[] PLATFORM = {"android.", "com.android.", "dalvik.", "libcore.", "org.conscrypt."};

    private static final String[] TOOLS = {"hazmut.", "java.hazmut.", "org.apache.maven.", "org.gradle.", "worker.org.gradle."};

    /** The project's classes are watched whatever they are called. */
    private static final Set<String> PROJECT = ConcurrentHashMap.newKeySet();

    private static volatile boolean hasSandbox;

    public static void addProjectClass(String name) {
        PROJECT.add(name);
    }

    public static boolean isProjectClass(String name) {
        return PROJECT.contains(name);
    }

    /** Of a class that is being defined. */
    public static Origin of(String name, ClassLoader loader) {
        hasSandbox |= isSandbox(loader);
        return of(name, isJdkLoader(loader), isSandbox(loader));
    }

    public static Origin of(Class<?> type) {
        return of(type.getName(), type.getClassLoader());
    }

    /** Of a frame on a stack, whose loader is not known. */
    public static Origin of(StackTraceElement frame) {
        return of(frame.getClassName(), isInJdk(frame.getClassName()), hasSandbox);
    }

    private static Origin of(String name, boolean isJdk, boolean isInSandbox) {
        if (PROJECT.contains(name)) {
            return WATCHED;
        } else if (isAmong(name, TOOLS)) {
            return TOOL;
        } else if (isJdk || isAmong(name, RUNTIMES)) {
            return RUNTIME;
        }
        return isAmong(name, FRAMEWORKS) || isInSandbox && isAmong(name, PLATFORM) ? FRAMEWORK : WATCHED;
    }

    /** On whose behalf the hooked method that called this runs. */
    public static Origin ofCaller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            Origin origin = of(frame);
            if (origin == WATCHED || origin == FRAMEWORK) {
                return origin;
            }
        }
        return TOOL;
    }

    public static boolean anyIsWatched(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (of(frame) == WATCHED) {
                return true;
            }
        }
        return false;
    }

    public static boolean isInJdk(String name) {
        return isAmong(name, JDK);
    }

    public static boolean isJdkLoader(ClassLoader loader) {
        return loader == null || loader == ClassLoader.getSystemClassLoader().getParent();
    }

    private static boolean isSandbox(ClassLoader loader) {
        return loader != null && loader.getClass().getName().startsWith("org.robolectric.");
    }

    public static boolean isAmong(String name, String[] beginnings) {
        for (String beginning : beginnings) {
            if (name.startsWith(beginning)) {
                return true;
            }
        }
        return false;
    }
}
