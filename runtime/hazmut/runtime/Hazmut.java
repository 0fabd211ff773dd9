package hazmut.runtime;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The switch that mutated code asks, and the count of how often each number was reached.
 *
 * <p>This class is compiled into the app, so it keeps to Java 6 syntax and to what Android has.
 */
public final class Hazmut {
    /** The value of {@link #ACTIVE} while no mutant is on. */
    public static final int NONE = -1;

    /** The value of {@link #ACTIVE} that makes all mutated code throw, to prove that it is seen. */
    public static final int ALL_FAIL = -2;

    /** Names the mutant that is on from the start. Android lets any user set {@code debug.*}. */
    public static final String PROPERTY = "debug.hazmut.mutant";

    /** On Android, asks for {@link #COUNTS} and says how many numbers there are. */
    private static final String COUNTERS_PROPERTY = "debug.hazmut.counters";

    /** Counts are kept in pages, so that they need no size up front and never move. */
    public static final int PAGE_SIZE = 4096;

    /**
     * While hazmut drives the app through adb, a file that all of the app's processes have mapped:
     * one more than {@link #ECHO}, and then the count of each number. Null otherwise.
     */
    public static final IntBuffer COUNTS;

    /** The mutant that was named from outside the process, or the empty string. */
    private static final String SETTING;

    /** Under a custom test command, what is printed is all that comes back. */
    private static final boolean ANNOUNCES;

    static {
        String setting = System.getenv("HAZMUT_MUTANT");
        IntBuffer counts = null;
        try {
            // A JVM may have the framework on its class path, but only Android boots with it.
            ClassLoader boot = Object.class.getClassLoader();
            Class<?> strictMode = Class.forName("android.os.StrictMode", true, boot);
            Object policy = strictMode.getMethod("allowThreadDiskWrites").invoke(null);
            boolean wasInterrupted = Thread.interrupted();
            try {
                setting = property(boot, PROPERTY);
                setting = setting.isEmpty() ? pushedSetting() : setting;
                counts = mapCounts(property(boot, COUNTERS_PROPERTY));
            } catch (IOException isolatedProcess) {
                // It has no files, so the mutant is on but its hits stay unknown.
            } finally {
                strictMode.getMethod("setThreadPolicy", policy.getClass()).invoke(null, policy);
                if (wasInterrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        } catch (ReflectiveOperationException noAndroid) {
            // The environment is all that a JVM has.
        }
        COUNTS = counts;
        SETTING = setting == null ? "" : setting.trim();
        ANNOUNCES = counts == null && !SETTING.isEmpty();
    }

    /** What all copies of this class in a process have in common. */
    public static final Object[] SHARED = shared();

    /** The number of the mutant that is on. */
    public static final AtomicInteger ACTIVE = (AtomicInteger) SHARED[0];

    /** The last number for which the code under test took the mutant's way. */
    public static final AtomicInteger ECHO = (AtomicInteger) SHARED[1];

    /** How often each number was reached, by page. A count that races may come out low. */
    public static final int[][] HITS = (int[][]) SHARED[2];

    private Hazmut() {}

    /**
     * Records that a place in the code was reached.
     *
     * @param number the place
     */
    public static void hit(int number) {
        int[] page = HITS[number / PAGE_SIZE];
        if (page == null) {
            page = page(number / PAGE_SIZE);
        }
        if (page[number % PAGE_SIZE]++ == 0 && ANNOUNCES) {
            System.err.println("hazmut reached " + number + ";");
        }
        if (COUNTS != null && number + 1 < COUNTS.limit()) {
            COUNTS.put(number + 1, COUNTS.get(number + 1) + 1);
        }
    }

    /**
     * Records that a place within an expression was reached.
     *
     * @param number the place
     * @return true
     */
    public static boolean passes(int number) {
        hit(number);
        return true;
    }

    /**
     * Records that one arm of a {@code ?:} was chosen.
     *
     * @param number the arm
     * @param when the value of the condition that chooses it
     * @param condition the condition's value
     * @return that value
     */
    public static boolean arm(int number, boolean when, boolean condition) {
        if (condition == when) {
            hit(number);
        }
        return condition;
    }

    /**
     * Records that a mutant was reached.
     *
     * @param number the mutant
     * @return whether it is on
     */
    public static boolean on(int number) {
        hit(number);
        int active = ACTIVE.get();
        if (number != active && active != ALL_FAIL) {
            return false;
        }
        if (ECHO.getAndSet(active) != active && ANNOUNCES) {
            System.err.println("hazmut switched " + active + ";");
        }
        if (COUNTS != null) {
            COUNTS.put(0, active + 1);
        }
        if (active == ALL_FAIL) {
            throw new Error("hazmut forces a failure");
        }
        return true;
    }

    /**
     * Records that a trap was reached, and throws if it is on.
     *
     * @param number the mutant
     */
    public static void trap(int number) {
        if (on(number)) {
            throw new Error("hazmut trap " + number);
        }
    }

    /**
     * What to switch on, so that a {@code case} acts as if it had another label.
     *
     * @param number the mutant
     * @param value what the code switches on
     * @param label the label as written
     * @param replacement the mutant's label
     * @return the value to switch on instead
     */
    public static String relabel(int number, String value, String label, String replacement) {
        if (!on(number)) {
            return value;
        }
        return replacement.equals(value) ? label : label.equals(value) ? "\0hazmut" : value;
    }

    /**
     * The same for numbers.
     *
     * @param number the mutant
     * @param value what the code switches on
     * @param label the label as written
     * @param replacement the mutant's label
     * @return the value to switch on instead
     */
    public static int relabel(int number, int value, int label, int replacement) {
        if (!on(number)) {
            return value;
        }
        return value == replacement ? label : value == label ? Integer.MIN_VALUE : value;
    }

    /**
     * The same for boxed numbers, whose switch may have patterns and a case for null.
     *
     * @param number the mutant
     * @param value what the code switches on
     * @param label the label as written
     * @param replacement the mutant's label
     * @return the value to switch on instead
     */
    public static Integer relabel(int number, Integer value, int label, int replacement) {
        if (value == null) {
            return null;
        }
        return relabel(number, value.intValue(), label, replacement);
    }

    private static int[] page(int index) {
        synchronized (HITS) {
            // With no gaps, a reader can stop at the first page that is missing.
            for (int at = index; at >= 0 && HITS[at] == null; at--) {
                HITS[at] = new int[PAGE_SIZE];
            }
            return HITS[index];
        }
    }

    private static String property(ClassLoader boot, String name) throws ReflectiveOperationException {
        Class<?> properties = Class.forName("android.os.SystemProperties", true, boot);
        return (String) properties.getMethod("get", String.class).invoke(null, name);
    }

    /** For device farms that can push a file but not set a property. */
    private static String pushedSetting() throws IOException {
        File path = new File(System.getenv("ANDROID_DATA"), "local/tmp/hazmut-mutant");
        if (!path.isFile()) {
            return "";
        }
        RandomAccessFile file = new RandomAccessFile(path, "r");
        try {
            return file.readLine();
        } finally {
            file.close();
        }
    }

    /** Android names the app's cache here before any app code runs. Tests may empty that folder. */
    private static IntBuffer mapCounts(String counters) throws IOException {
        if (counters.isEmpty()) {
            return null;
        }
        File cache = new File(System.getProperty("java.io.tmpdir"));
        RandomAccessFile file = new RandomAccessFile(new File(cache.getParent(), "hazmut-counts"), "rw");
        try {
            long bytes = 4 * (Long.parseLong(counters) + 1);
            return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, bytes).asIntBuffer();
        } finally {
            file.close();
        }
    }

    /** Robolectric and PowerMock load this class again. Such a copy uses the first one's state. */
    private static Object[] shared() {
        try {
            Class<?> first = ClassLoader.getSystemClassLoader().loadClass(Hazmut.class.getName());
            if (first != Hazmut.class) {
                return (Object[]) first.getField("SHARED").get(null);
            }
        } catch (ReflectiveOperationException onlyCopy) {
            // On Android, the system loader does not see the app's classes.
        }
        return new Object[] {
            new AtomicInteger(Integer.getInteger(PROPERTY, SETTING.isEmpty() ? NONE : Integer.parseInt(SETTING))),
            new AtomicInteger(NONE),
            new int[PAGE_SIZE][],
        };
    }
}
