package hazmut.instrument;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reaches members that hazmut cannot be compiled against, or that their module hides. A module is
 * opened only to the boot class path, so the tests gain no access that the build denies them.
 */
public final class Reflection {
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<Map<String, Method>>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private static Instrumentation instrumentation;

    private Reflection() {}

    static void openModulesWith(Instrumentation given) {
        instrumentation = given;
    }

    public static <T extends AccessibleObject & Member> T open(T member) {
        try {
            member.setAccessible(true);
        } catch (RuntimeException closedModule) {
            Class<?> owner = member.getDeclaringClass();
            String name = owner.getName().substring(0, owner.getName().lastIndexOf('.'));
            Map<?, ?> opens = Collections.singletonMap(name, Collections.singleton(moduleOf(Reflection.class)));
            Set<?> none = Collections.emptySet();
            Map<?, ?> nothing = Collections.emptyMap();
            Method redefine = find(Instrumentation.class, "redefineModule", moduleOf(owner), none, nothing, opens, none, nothing);
            invoke(redefine, instrumentation, moduleOf(owner), none, nothing, opens, none, nothing);
            member.setAccessible(true);
        }
        return member;
    }

    private static Object moduleOf(Class<?> type) {
        return invoke(find(Class.class, "getModule"), type);
    }

    public static Field field(Class<?> owner, String name) {
        try {
            return open(owner.getDeclaredField(name));
        } catch (NoSuchFieldException missing) {
            throw new IllegalStateException(missing);
        }
    }

    public static Object get(Field field, Object target) {
        try {
            return field.get(target);
        } catch (IllegalAccessException notOpened) {
            throw new IllegalStateException(notOpened);
        }
    }

    /** Calls the public method that takes these arguments. With a class for its target, that is a static one. */
    public static Object call(Object target, String name, Object... arguments) {
        Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
        String key = name + arguments.length;
        Method method = METHODS.get(type).get(key);
        if (method == null) {
            method = open(find(type, name, arguments));
            METHODS.get(type).put(key, method);
        }
        return invoke(method, Modifier.isStatic(method.getModifiers()) ? null : target, arguments);
    }

    private static Method find(Class<?> type, String name, Object... arguments) {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && takes(method.getParameterTypes(), arguments)) {
                return method;
            }
        }
        throw new IllegalStateException(type.getName() + " has no method " + name);
    }

    private static boolean takes(Class<?>[] parameters, Object[] arguments) {
        boolean fits = parameters.length == arguments.length;
        for (int at = 0; fits && at < parameters.length; at++) {
            fits = parameters[at].isPrimitive() || arguments[at] == null || parameters[at].isInstance(arguments[at]);
        }
        return fits;
    }

    public static Object invoke(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (IllegalAccessException notOpened) {
            throw new IllegalStateException(notOpened);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof Error) {
                throw (Error) thrown.getCause();
            }
            throw new IllegalStateException(thrown.getCause());
        }
    }
}
