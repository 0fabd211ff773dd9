package hazmut.state;

import hazmut.instrument.Reflection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Asks the mocking libraries whether an object is a mock. What a mock has recorded lies with them, and not in its fields. */
final class Mocks {
    private final List<Predicate<Object>> libraries = new CopyOnWriteArrayList<>();

    void noteLoaded(String className, ClassLoader loader) {
        if (className.equals("org.mockito.internal.handler.MockHandlerImpl")) {
            libraries.add(asking(loader, "org.mockito.internal.util.MockUtil", "isMock"));
        } else if (className.equals("io.mockk.impl.stub.MockKStub")) {
            libraries.add(asking(loader, "io.mockk.MockKKt", "isMockKMock", true, true, true, false, false));
        }
    }

    boolean isMock(Object object) {
        for (Predicate<Object> library : libraries) {
            if (library.test(object)) {
                return true;
            }
        }
        return false;
    }

    private static Predicate<Object> asking(ClassLoader loader, String className, String method, Object... options) {
        return new Predicate<Object>() {
            private Class<?> library;

            @Override
            public boolean test(Object object) {
                Object[] arguments = new Object[options.length + 1];
                arguments[0] = object;
                System.arraycopy(options, 0, arguments, 1, options.length);
                try {
                    library = library == null ? Class.forName(className, true, loader) : library;
                    return (Boolean) Reflection.call(library, method, arguments);
                } catch (ClassNotFoundException | IllegalStateException otherRelease) {
                    return true;
                }
            }
        };
    }
}
