package hazmut.events;

import static hazmut.instrument.Reflection.call;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Reflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Listens to TestNG, where the build runs it without the JUnit Platform. A root is a class of tests. */
public final class TestNgEvents {
    public static final String TESTNG = "org.testng.TestNG";

    private static final int FAILURE = 2;

    private final Recorder recorder;

    /** The results of the running tests. */
    private final Set<Object> running = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<Object> suites = Collections.newSetFromMap(new IdentityHashMap<>());

    /** All that the running {@code <test>} has. */
    private Object[] methods = {};

    public TestNgEvents(CallHooks hooks, Recorder recorder) {
        this.recorder = recorder;
        hooks.add(TESTNG, "addListener\\(", (testng, listener, none) -> {
            if (listener != null && !Proxy.isProxyClass(listener.getClass())) {
                recorder.noteListener(listener);
            }
        });
        hooks.add(TESTNG, "run\\(\\)", (testng, none, nothing) -> {
            boolean isEngine = Arrays.stream(new Throwable().getStackTrace()).anyMatch(frame -> frame.getClassName().startsWith("org.junit."));
            if (!isEngine && !recorder.isInTest()) {
                Guard.run(() -> addListener(testng, listener(testng, this::handle, "ITestListener", "IInvokedMethodListener")));
            }
        });
    }

    /** An object that implements some of TestNG's interfaces. {@code handler} gets the calls that return nothing, and {@code intercept}. */
    public static Object listener(Object testng, InvocationHandler handler, String... interfaces) {
        Class<?>[] types = Arrays.stream(interfaces).map(name -> load(testng, name)).toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(types[0].getClassLoader(), types, (proxy, method, arguments) -> {
            switch (method.getName()) {
                case "equals":
                    return proxy == arguments[0];
                case "hashCode":
                    return System.identityHashCode(proxy);
                case "toString":
                    return "hazmut's listener";
                case "isEnabled":
                    return true;
                default:
                    return handler.invoke(proxy, method, arguments);
            }
        });
    }

    public static void addListener(Object testng, Object listener) {
        Class<?> general = load(testng, "ITestNGListener");
        for (Class<?> parameter : new Class<?>[] {general, Object.class}) {
            for (Method method : testng.getClass().getMethods()) {
                if (method.getName().equals("addListener") && method.getParameterTypes()[0] == parameter) {
                    Reflection.invoke(method, testng, listener);
                    return;
                }
            }
        }
    }

    private static Class<?> load(Object testng, String name) {
        try {
            return Class.forName("org.testng." + name, false, testng.getClass().getClassLoader());
        } catch (ClassNotFoundException otherRelease) {
            throw new IllegalStateException(otherRelease);
        }
    }

    private Object handle(Object proxy, Method event, Object[] arguments) {
        Guard.run(() -> hear(event.getName(), arguments));
        return null;
    }

    private void hear(String name, Object[] arguments) {
        synchronized (recorder) {
            if (name.equals("onStart")) {
                methods = (Object[]) call(arguments[0], "getAllTestMethods");
                recorder.creditToAll();
            } else if (name.equals("onFinish")) {
                recorder.leaveRoot();
            } else if (name.endsWith("Invocation") && arguments.length == 2 && (Boolean) call(arguments[0], "isConfigurationMethod")) {
                configures(arguments[1], name.startsWith("after"));
            } else if (name.equals("onTestStart")) {
                start(arguments[0]);
            } else if (name.startsWith("onTest")) {
                finish(arguments[0], name);
            }
        }
    }

    private void configures(Object result, boolean isOver) {
        Object method = call(result, "getMethod");
        boolean isOfClass = false;
        for (String kind : new String[] {"BeforeClass", "AfterClass", "BeforeMethod", "AfterMethod"}) {
            isOfClass |= (Boolean) call(method, "is" + kind + "Configuration");
        }
        if (isOfClass) {
            recorder.enterRoot(classOf(result), false);
        } else if (isOver) {
            recorder.noteRequired(classOf(result));
            recorder.creditToAll();
        } else {
            recorder.leaveRoot();
        }
        if (isOver && (Integer) call(result, "getStatus") == FAILURE) {
            recorder.rootFailed(failureOf(result));
        }
    }

    private void start(Object result) {
        // The shorter ways to it lead through classes that name Guice, which may be missing.
        Object suite = call(call(call(result, "getTestClass"), "getXmlTest"), "getSuite");
        if (suites.add(suite)) {
            recorder.noteSetting("framework", "TestNg");
            recorder.noteSetting("suite", (String) call(suite, "toXml"));
        }
        recorder.enterRoot(classOf(result), false);
        running.add(result);
        recorder.started(classOf(result), nameOf(result));
        noteDependencies(call(result, "getMethod"));
    }

    private void noteDependencies(Object method) {
        if (((String[]) call(method, "getMethodsDependedUpon")).length + ((String[]) call(method, "getGroupsDependedUpon")).length > 0) {
            for (Object other : methods) {
                if (dependsOn(method, other)) {
                    recorder.noteRequired(((Class<?>) call(call(other, "getTestClass"), "getRealClass")).getName());
                }
            }
        }
    }

    private void finish(Object result, String event) {
        if (running.isEmpty()) {
            start(result);
        }
        // Some releases end a test with another object than they started it with.
        running.remove(running.contains(result) ? result : running.iterator().next());
        recorder.enterRoot(classOf(result), false);
        boolean hasFailed = event.equals("onTestFailure") || event.equals("onTestFailedWithTimeout");
        recorder.finished(classOf(result), nameOf(result), hasFailed ? failureOf(result) : null, event.equals("onTestSkipped"));
    }

    private static Throwable failureOf(Object result) {
        Throwable thrown = (Throwable) call(result, "getThrowable");
        return thrown == null ? new AssertionError() : thrown;
    }

    private static String classOf(Object result) {
        return ((Class<?>) call(call(result, "getTestClass"), "getRealClass")).getName();
    }

    private static String nameOf(Object result) {
        return (String) call(call(result, "getMethod"), "getMethodName");
    }

    /** Of two of TestNG's test methods. */
    public static boolean dependsOn(Object method, Object other) {
        String name = ((Class<?>) call(other, "getRealClass")).getName() + "." + call(other, "getMethodName");
        boolean depends = false;
        for (String pattern : (String[]) call(method, "getMethodsDependedUpon")) {
            depends |= name.equals(pattern) || name.matches(pattern);
        }
        for (String pattern : (String[]) call(method, "getGroupsDependedUpon")) {
            for (String group : (String[]) call(other, "getGroups")) {
                depends |= group.matches(pattern);
            }
        }
        return depends;
    }
}
