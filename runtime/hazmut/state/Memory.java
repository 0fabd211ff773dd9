package hazmut.state;

import hazmut.instrument.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** What only the JDK's Unsafe can do. */
final class Memory {
    private static final Object UNSAFE = Reflection.get(Reflection.field(unsafeClass(), "theUnsafe"), null);

    private Memory() {}

    private static Class<?> unsafeClass() {
        try {
            boolean isJava8 = System.getProperty("java.specification.version").startsWith("1.");
            return Class.forName(isJava8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
        } catch (ClassNotFoundException otherJvm) {
            throw new IllegalStateException(otherJvm);
        }
    }

    static boolean isInitialised(Class<?> type) {
        return !(Boolean) Reflection.call(UNSAFE, "shouldBeInitialized", type);
    }

    /** Sets a field even if it is final, as tests do with {@code Build.VERSION.SDK_INT}. */
    static void setStatic(Field field, Object value) {
        Class<?> type = field.getType().isPrimitive() ? field.getType() : Object.class;
        for (Method method : UNSAFE.getClass().getMethods()) {
            Class<?>[] parameters = method.getParameterTypes();
            if (method.getName().matches("put\\w+Volatile") && parameters.length == 3 && parameters[2] == type) {
                Object base = Reflection.call(UNSAFE, "staticFieldBase", field);
                Reflection.invoke(Reflection.open(method), UNSAFE, base, Reflection.call(UNSAFE, "staticFieldOffset", field), value);
                return;
            }
        }
        throw new IllegalStateException("cannot set " + field);
    }
}
