package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.hazmut.Hooks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The JDK's own state: system properties, the default locale and the like, and the environment.
 * A setting is watched from when watched code first sets it. What a framework sets is its own affair.
 */
final class Settings implements Watcher {
    static final String THREADS = "threads";
    static final String UNSEEN = "unseen settings";

    private static final String LOCALE = "locale";
    private static final String TIME_ZONE = "time zone";
    private static final String HANDLER = "exception handler";
    private static final String STREAMS = "standard streams";

    /** Stands for all properties, to code that takes them as a whole. */
    private static final String PROPERTIES = "properties";

    /** The JDK reads these wherever it likes, so every test counts as a reader. */
    private static final List<String> READ_BY_ALL = Arrays.asList(THREADS, UNSEEN, LOCALE, TIME_ZONE, HANDLER, STREAMS);

    private final Accesses accesses;
    private final Map<String, Setting> watched = new ConcurrentHashMap<>();

    /** As they were when watched code took them as a whole. Null if none has since the last look. */
    private volatile Map<Object, Object> propertiesBefore;

    Settings(CallHooks hooks, Accesses accesses) {
        this.accesses = accesses;
        String system = System.class.getName();
        hooks.add(system, "getenv\\(", Guard.around((none, name, nothing) -> accesses.read(name == null ? "variables" : "variable " + name)));
        hooks.add(ProcessBuilder.class.getName(), "environment\\(\\)", Guard.around((builder, none, nothing) -> accesses.read("variables")));
        hooks.add(system, "getProperty\\(", Guard.around((none, name, nothing) -> accesses.read("property " + name)));
        hooks.add(system, "(set|clear)Property\\(", Guard.around((none, name, value) -> {
            if (name != null && !name.equals("") && Origin.ofCaller() == Origin.WATCHED) {
                watchProperty((String) name, System.getProperty((String) name));
            }
        }));
        hooks.add(system, "[gs]etProperties\\(", Guard.around((none, first, second) -> {
            if (propertiesBefore == null && isCalledByWatchedCode()) {
                accesses.read(PROPERTIES);
                propertiesBefore = new HashMap<>(System.getProperties());
            }
        }));
        onCall(hooks, STREAMS, Settings::streams);
        onCall(hooks, LOCALE, Settings::locale);
        onCall(hooks, TIME_ZONE, () -> {
            TimeZone zone = TimeZone.getDefault();
            return new Setting(() -> TimeZone.getDefault().getID(), () -> TimeZone.setDefault(zone));
        });
        onCall(hooks, HANDLER, () -> {
            Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
            return new Setting(
                    () -> System.identityHashCode(Thread.getDefaultUncaughtExceptionHandler()),
                    () -> Thread.setDefaultUncaughtExceptionHandler(handler));
        });
    }

    /** The JDK itself takes the properties as a whole for every one that it reads. */
    private static boolean isCalledByWatchedCode() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String name = frame.getClassName();
            if (Origin.of(frame) != Origin.TOOL && !name.equals(System.class.getName())) {
                return !Origin.isInJdk(name) && Origin.ofCaller() == Origin.WATCHED;
            }
        }
        return false;
    }

    private void onCall(CallHooks hooks, String key, Supplier<Setting> asItIs) {
        Hooks.Hook hook = Guard.around((none, first, second) -> {
            if (Origin.ofCaller() == Origin.WATCHED) {
                watched.computeIfAbsent(key, same -> asItIs.get());
                accesses.set(key);
            }
        });
        JdkSetter.of(key).forEach(setter -> hooks.add(setter.className, "(" + String.join("|", setter.methods) + ")\\(", hook));
    }

    private void watchProperty(String name, String before) {
        String key = "property " + name;
        Runnable restore = before == null ? () -> System.clearProperty(name) : () -> System.setProperty(name, before);
        watched.putIfAbsent(key, new Setting(() -> System.getProperty(name), before, restore));
        accesses.set(key);
    }

    /** A worker puts in streams of its own before each trial. */
    private static Setting streams() {
        Supplier<Object> identities = () -> Arrays.asList(
                System.identityHashCode(System.in), System.identityHashCode(System.out), System.identityHashCode(System.err));
        return new Setting(identities, () -> {});
    }

    private static Setting locale() {
        Supplier<List<Locale>> locales = () -> Arrays.asList(
                Locale.getDefault(), Locale.getDefault(Locale.Category.DISPLAY), Locale.getDefault(Locale.Category.FORMAT));
        List<Locale> before = locales.get();
        return new Setting(locales::get, () -> {
            Locale.setDefault(before.get(0));
            Locale.setDefault(Locale.Category.DISPLAY, before.get(1));
            Locale.setDefault(Locale.Category.FORMAT, before.get(2));
        });
    }

    @Override
    public void noteChanges(Access access) {
        access.reads.addAll(READ_BY_ALL);
        watchChangedProperties();
        watched.forEach((key, setting) -> {
            Object now = setting.value.get();
            if (!Objects.equals(now, setting.last)) {
                setting.last = now;
                access.changes.put(key, (long) Objects.hashCode(now));
                if (key.startsWith("property ")) {
                    access.changes.merge(PROPERTIES, (long) Objects.hash(key, now), Long::sum);
                }
            }
        });
    }

    private void watchChangedProperties() {
        Map<Object, Object> before = propertiesBefore;
        propertiesBefore = null;
        if (before != null) {
            Set<Object> names = new HashSet<>(before.keySet());
            names.addAll(System.getProperties().keySet());
            for (Object name : names) {
                Object old = before.get(name);
                if (name instanceof String && old != System.getProperties().get(name)) {
                    watchProperty((String) name, old instanceof String ? (String) old : null);
                }
            }
        }
    }

    @Override
    public void restore(Access access) {
        watchChangedProperties();
        watched.values().forEach(setting -> setting.restore.run());
        watched.clear();
    }

    private static final class Setting {
        final Supplier<Object> value;
        final Runnable restore;
        Object last;

        Setting(Supplier<Object> value, Runnable restore) {
            this(value, value.get(), restore);
        }

        Setting(Supplier<Object> value, Object last, Runnable restore) {
            this.value = value;
            this.last = last;
            this.restore = restore;
        }
    }
}
