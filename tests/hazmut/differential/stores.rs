//! The places in which an island keeps a number that outlasts a test. Each gives 0 until it is set.

/// The members of the class `Store`. `NAME` stands for the island's name.
pub struct Store {
    pub fields: &'static str,
    pub get: &'static str,
    /// Of the variable `value`.
    pub put: &'static str,
    pub clear: &'static str,
}

const fn store(
    fields: &'static str,
    get: &'static str,
    put: &'static str,
    clear: &'static str,
) -> Store {
    Store { fields, get, put, clear }
}

const READ_FILE: &str =
    "return Files.exists(file()) ? Double.parseDouble(Files.readString(file())) : 0;";
const WRITE_FILE: &str =
    "Files.createDirectories(file().getParent()); Files.writeString(file(), \"\" + value);";
const DELETE_FILE: &str = "Files.deleteIfExists(file());";

pub const JAVA: [Store; 16] = [
    store("static double held;", "return held;", "held = value;", "held = 0;"),
    store("static final double[] TABLE = {0};", "return TABLE[0];", "Arrays.setAll(TABLE, at -> value);", "Arrays.fill(TABLE, 0);"),
    store(
        "static final List<Double> ALL = new ArrayList<>();",
        "return ALL.isEmpty() ? 0 : ALL.get(ALL.size() - 1);",
        "ALL.add(value);",
        "ALL.clear();",
    ),
    store(
        "static class FixLogger { double last; } static final FixLogger LOGGER = new FixLogger();",
        "return LOGGER.last;",
        "LOGGER.last = value;",
        "LOGGER.last = 0;",
    ),
    store(
        "private static Store one; double held; static Store only() { if (one == null) one = new Store(); return one; }",
        "return only().held;",
        "only().held = value;",
        "one = null;",
    ),
    store(
        "enum Slot { ONLY; double held; }",
        "return Slot.values()[0].held;",
        "Slot.ONLY.held = value;",
        "Slot.valueOf(\"ONLY\").held = 0;",
    ),
    store(
        "static final ThreadLocal<Double> OWN = ThreadLocal.withInitial(() -> 0.0);",
        "return OWN.get();",
        "OWN.set(value);",
        "OWN.remove();",
    ),
    store(
        "static class Hidden { private static double held; }
        static java.lang.reflect.Field field() throws Exception { var field = Hidden.class.getDeclaredField(\"he\" + \"ld\"); field.setAccessible(true); return field; }",
        "return field().getDouble(null);",
        "field().set(null, value);",
        "field().setDouble(null, 0);",
    ),
    store(
        "static final Map<String, Double> MAP = new ConcurrentHashMap<>(); static class Alias { static final Map<String, Double> SAME = MAP; }",
        "return Alias.SAME.getOrDefault(\"a\", 0.0);",
        "MAP.put(\"a\", value);",
        "MAP.remove(\"a\");",
    ),
    store(
        "",
        "return Double.parseDouble(System.getProperty(\"NAME\", \"0\"));",
        "System.setProperty(\"NAME\", \"\" + value);",
        "System.getProperties().remove(\"NAME\");",
    ),
    store("static Path file() { return Path.of(\"made\", \"NAME\", \"held\"); }", READ_FILE, WRITE_FILE, DELETE_FILE),
    store("static Path file() { return Path.of(new java.io.File(\"pom.xml\").exists() ? \"target\" : \"build\", \"a\", \"NAME\", \"held\"); }", READ_FILE, WRITE_FILE, DELETE_FILE),
    store("static Path file() { return Path.of(System.getProperty(\"java.io.tmpdir\"), \"NAME\", \"held\"); }", READ_FILE, WRITE_FILE, DELETE_FILE),
    store(
        "record Event(double value) {}",
        "Event event = EventBus.getDefault().getStickyEvent(Event.class); return event == null ? 0 : event.value;",
        "EventBus.getDefault().postSticky(new Event(value));",
        "EventBus.getDefault().removeStickyEvent(Event.class);",
    ),
    store(
        "static double held; static class First { static final double SEEN = held; }",
        "return held + First.SEEN;",
        "held = value;",
        "held = 0;",
    ),
    store(
        "static volatile double held;
        static final ExecutorService POOL = Executors.newSingleThreadExecutor(task -> { Thread thread = new Thread(task); thread.setDaemon(true); return thread; });",
        "return POOL.submit(() -> held).get();",
        "POOL.submit(() -> held = value).get();",
        "held = 0;",
    ),
];

/// Only one island can have this, since the JVM has one.
pub const TIME_ZONE: Store = store(
    "",
    "return TimeZone.getDefault().getID().startsWith(\"z\") ? Double.parseDouble(TimeZone.getDefault().getID().substring(1)) : 0;",
    "TimeZone.setDefault(new SimpleTimeZone(0, \"z\" + value));",
    "TimeZone.setDefault(null);",
);

pub const KOTLIN: [Store; 5] = [
    store("private var held = 0.0", "return held", "held = value", "held = 0.0"),
    store(
        "private val all by lazy { mutableListOf<Double>() }",
        "return all.lastOrNull() ?: 0.0",
        "all += value",
        "all.clear()",
    ),
    store(
        "class Cache { companion object { val map = hashMapOf<Int, Double>() } }",
        "return Cache.map[0] ?: 0.0",
        "Cache.map[0] = value",
        "Cache.map -= 0",
    ),
    store(
        "private var held: Double by kotlin.properties.Delegates.observable(0.0) { _, _, _ -> }",
        "return held",
        "held = value",
        "held = 0.0",
    ),
    store(
        "private val file = java.io.File(\"made/NAME\")",
        "return if (file.exists()) file.readText().toDouble() else 0.0",
        "file.parentFile.mkdirs(); file.writeText(\"$value\")",
        "file.delete()",
    ),
];
