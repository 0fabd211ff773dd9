package hazmut.agent;

import hazmut.runtime.Hazmut;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs in the build tool's own test JVMs. It turns a mutant on, reports what was reached, and
 * reports how the JVM was started, which no build tool tells in full. It changes no class.
 */
public final class Agent implements ClassFileTransformer {
    /** A class of each jar that hazmut's adapters are compiled against. */
    private static final String[] JUNIT_CLASSES = {
        "org/junit/runner/Runner",
        "org/junit/platform/launcher/Launcher",
        "org/junit/platform/engine/TestEngine",
        "org/junit/platform/commons/JUnitException",
        "org/opentest4j/AssertionFailedError",
        "org/hamcrest/Matcher",
    };

    private final Path folder;
    private final Properties propertiesAtStart = (Properties) System.getProperties().clone();
    private final AtomicBoolean sawJUnit = new AtomicBoolean();
    private final ByteArrayOutputStream launch = new ByteArrayOutputStream();

    /** The URLs of the jars and folders from which classes with a mutant or a probe were loaded. */
    private final Set<String> switchedPlaces = Collections.synchronizedSet(new HashSet<>());

    /** The named modules that may call the switch. */
    private List<String> readers;

    private Agent(Path folder) {
        this.folder = folder;
    }

    /** The options are the mutant's number, a comma, and the folder to report to. */
    public static void premain(String options, Instrumentation instrumentation) {
        String[] parts = options.split(",", 2);
        Hazmut.ACTIVE.set(Integer.parseInt(parts[0]));
        Agent agent = new Agent(Paths.get(parts[1]));
        Hits hits = new Hits();
        agent.readers = NamedModules.letReadSwitch(instrumentation);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> agent.report(hits)));
        String command = System.getProperty("sun.java.command", "");
        if (command.contains("GradleWorkerMain") || command.matches("(?i).*surefire.?booter.*")) {
            instrumentation.addTransformer(agent);
        }
    }

    /** When JUnit first loads, the build tool has set everything up and no test has yet run. */
    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        noteIfSwitched(name, domain, bytes);
        boolean isJUnit = name != null && name.startsWith("org/junit/");
        if (isJUnit && sawJUnit.compareAndSet(false, true)) {
            try {
                describeLaunch();
            } catch (IOException | URISyntaxException unreadable) {
                // With no launch reported, the tests stay with the build tool.
                launch.reset();
            }
        }
        return null;
    }

    /** Gradle may keep the project's classes in its own cache, once Jetifier has been over them. */
    private void noteIfSwitched(String name, ProtectionDomain domain, byte[] bytes) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        if (source != null
                && source.getLocation() != null
                && (name == null || !name.startsWith("hazmut/"))
                && new String(bytes, StandardCharsets.ISO_8859_1).contains("hazmut/runtime/Hazmut")) {
            switchedPlaces.add(source.getLocation().toString());
        }
    }

    private void describeLaunch() throws IOException, URISyntaxException {
        launch.write(Wire.encode("home", System.getProperty("java.home")));
        launch.write(Wire.encode("folder", new File("").getAbsolutePath()));
        for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            launch.write(Wire.encode("argument", argument));
        }
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            launch.write(Wire.encode("variable", variable.getKey(), variable.getValue()));
        }
        for (String key : System.getProperties().stringPropertyNames()) {
            if (!System.getProperty(key).equals(propertiesAtStart.getProperty(key))) {
                launch.write(Wire.encode("property", key, System.getProperty(key)));
            }
        }
        launch.write(Wire.encode("classpath", System.getProperty("java.class.path")));
        // Build tools add JUnit's launcher and engines without naming them in java.class.path.
        ClassLoader system = ClassLoader.getSystemClassLoader();
        for (URL url : Collections.list(system.getResources("META-INF/MANIFEST.MF"))) {
            describeJar(url, "jar");
        }
        // A jar's name says nothing: Jetifier, for one, changes it.
        for (String name : JUNIT_CLASSES) {
            describeJar(system.getResource(name + ".class"), "junit", name);
        }
        for (String module : readers) {
            launch.write(Wire.encode("argument", "--add-reads=" + module + "=ALL-UNNAMED"));
        }
    }

    private void describeJar(URL resource, Object... record) throws IOException, URISyntaxException {
        URLConnection connection = resource == null ? null : resource.openConnection();
        if (connection instanceof JarURLConnection) {
            URL jar = ((JarURLConnection) connection).getJarFileURL();
            Object[] fields = Arrays.copyOf(record, record.length + 1);
            fields[record.length] = Paths.get(jar.toURI());
            launch.write(Wire.encode(fields));
        }
    }

    private void report(Hits hits) {
        try {
            launch.write(Wire.encode("suite", System.getProperty("hazmut.suite", "")));
            for (Object place : switchedPlaces.toArray()) {
                launch.write(Wire.encode("switched", place));
            }
            launch.write(Wire.encode("hits", hits.take()));
            launch.write(Wire.encode("echo", Hazmut.ECHO.get()));
            Files.write(Files.createTempFile(folder, "jvm", ".txt"), launch.toByteArray());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
