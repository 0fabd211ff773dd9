package hazmut.state;

import hazmut.instrument.Origin;
import hazmut.instrument.Reflection;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;

/** How the objects of one class hold state. A class of the JDK that these lists lack is {@link Kind#OPAQUE}. */
final class Shape {
    enum Kind {
        /** They have none that a test could leave for another. */
        CONSTANT,
        FIELDS,
        ARRAY,
        THREAD_LOCAL,
        /** A pool of threads. Its state is whether it is shut down, and how many tasks wait. */
        EXECUTOR,
        /** Their state lies where it cannot be seen or put back, as a socket's does. */
        OPAQUE
    }

    private static final String[] CONSTANTS = {
        "java.io.File:", "java.io.ObjectStreamField", "java.lang.Boolean", "java.lang.Byte", "java.lang.Character", "java.lang.Class",
        "java.lang.Double", "java.lang.Float", "java.lang.Integer", "java.lang.Long", "java.lang.Module", "java.lang.Package",
        "java.lang.Runtime", "java.lang.Short", "java.lang.StackTraceElement", "java.lang.String:", "java.lang.String$",
        "java.lang.ThreadGroup", "java.lang.Throwable", "java.lang.invoke.", "java.lang.ref.ReferenceQueue", "java.lang.reflect.",
        "java.math.", "java.net.Inet", "java.net.Proxy:", "java.net.URI", "java.net.URL:", "java.nio.ByteOrder", "java.nio.charset.Charset:",
        "java.security.SecureRandom", "java.time.", "java.util.Currency", "java.util.Locale", "java.util.ResourceBundle",
        "java.util.TimeZone", "java.util.UUID", "java.util.concurrent.ThreadLocalRandom", "java.util.concurrent.atomic.AtomicIntegerFieldUpdater",
        "java.util.concurrent.atomic.AtomicLongFieldUpdater", "java.util.concurrent.atomic.AtomicReferenceFieldUpdater",
        "java.util.logging.Level", "java.util.logging.Logger", "java.util.regex.Pattern", "jdk.internal.misc.Unsafe", "sun.misc.Unsafe",
        "sun.nio.fs.", "sun.reflect.", "sun.util.calendar.Gregorian:",
        // What the languages and frameworks keep up themselves.
        "android.os.Looper", "android.os.MessageQueue", "groovy.lang.MetaClassImpl", "kotlin.jvm.internal.CallableReference",
        "kotlin.jvm.internal.ClassReference", "kotlin.random.AbstractPlatformRandom", "kotlin.reflect.", "kotlinx.coroutines.DefaultExecutor",
        "kotlinx.coroutines.scheduling.", "org.robolectric.android.internal.AndroidTestEnvironment",
    };

    /** These keep all their state in fields. */
    private static final String[] PLAIN = {
        "java.io.ByteArray", "java.io.InputStream:", "java.io.OutputStream:", "java.io.StringWriter", "java.io.Writer:",
        "java.lang.AbstractStringBuilder", "java.lang.Enum", "java.lang.Number", "java.lang.Object", "java.lang.Record",
        "java.lang.StringBu", "java.lang.ref.", "java.nio.Buffer:", "java.nio.ByteBuffer:", "java.nio.HeapByteBuffer", "java.text.",
        "java.util.", "sun.util.calendar.",
    };

    /** The exceptions among those, and the libraries' own. */
    private static final String[] OPAQUE = {
        "java.util.Timer:", "java.util.jar.", "java.util.logging.", "java.util.prefs.", "java.util.zip.",
        "android.app.ContextImpl", "io.mockk.", "org.mockito.",
    };

    /** Fields of the JDK's collections that say nothing of what is in them. */
    private static final List<String> BOOKKEEPING = Arrays.asList("entrySet", "keySet", "modCount", "sizeCtl", "threshold", "values");

    private static final ClassValue<Shape> SHAPES = new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    final Kind kind;
    final boolean isOfJdk;

    /** Those that hold its state, and those that can be assigned, bookkeeping included. */
    final List<Field> fields = new ArrayList<>();

    final List<Field> variables = new ArrayList<>();

    /** Of its name, less what tells a generated class from the same one in another JVM. */
    final int hash;

    static Shape of(Object object) {
        return SHAPES.get(object.getClass());
    }

    private Shape(Class<?> type) {
        isOfJdk = Origin.isJdkLoader(type.getClassLoader());
        hash = type.getName().replaceFirst("\\$\\$Lambda.*", "").hashCode();
        Kind found = kindOf(type);
        try {
            for (Class<?> owner = type; found == Kind.FIELDS && owner != null; owner = owner.getSuperclass()) {
                addFields(owner);
            }
        } catch (LinkageError typeOfFieldIsMissing) {
            found = Kind.OPAQUE;
        }
        kind = found;
    }

    private static Kind kindOf(Class<?> type) {
        if (type.isArray()) {
            return Kind.ARRAY;
        } else if (ThreadLocal.class.isAssignableFrom(type)) {
            return Kind.THREAD_LOCAL;
        } else if (type == Object.class || Enum.class.isAssignableFrom(type) && Origin.isJdkLoader(type.getClassLoader())) {
            return Kind.CONSTANT;
        }
        Kind kind = Kind.FIELDS;
        for (Class<?> owner = type; owner != null && owner != Proxy.class; owner = owner.getSuperclass()) {
            // With the colon, an entry can name one class and not all that start alike.
            String name = owner.getName() + ":";
            boolean isOfJdk = Origin.isJdkLoader(owner.getClassLoader());
            if (Origin.isAmong(name, CONSTANTS)) {
                return Kind.CONSTANT;
            } else if (isOfJdk && Executor.class.isAssignableFrom(owner)) {
                return Kind.EXECUTOR;
            } else if (Origin.isAmong(name, OPAQUE) || isOfJdk && !Origin.isAmong(name, PLAIN)) {
                kind = Kind.OPAQUE;
            }
        }
        return kind;
    }

    private void addFields(Class<?> owner) {
        // The collector writes a reference's own fields.
        if (owner.getName().startsWith(Reference.class.getPackage().getName() + ".") || owner == Enum.class) {
            return;
        }
        for (Field field : owner.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                Reflection.open(field);
                if (!owner.getName().startsWith("java.util.") || !BOOKKEEPING.contains(field.getName())) {
                    fields.add(field);
                }
                if (!Modifier.isFinal(field.getModifiers())) {
                    variables.add(field);
                }
            }
        }
    }

    /** Whether a variable that held one value and now holds the other is unchanged. */
    static boolean isSame(Object one, Object other) {
        return one == other || isBoxed(one) && one.equals(other);
    }

    static boolean isBoxed(Object value) {
        return value instanceof Integer || value instanceof Boolean || value instanceof Long || value instanceof Double
                || value instanceof Float || value instanceof Byte || value instanceof Short || value instanceof Character;
    }
}
