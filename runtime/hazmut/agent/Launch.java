package hazmut.agent;

import hazmut.events.Output;
import hazmut.instrument.Guard;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.management.ManagementFactory;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reports how a test JVM was started, so that a worker can be started alike. It changes no class. */
final class Launch implements ClassFileTransformer {
    /** A class of each jar that hazmut's adapters are compiled against. */
    private static final String[] JUNIT_CLASSES = {
        "org/junit/runner/Runner",
        "org/junit/platform/launcher/Launcher",
        "org/junit/platform/engine/TestEngine",
        "org/junit/platform/commons/JUnitException",
        "org/opentest4j/AssertionFailedError",
        "org/hamcrest/Matcher",
    };

    private final Output report;

    /** The named modules that may call the switch. */
    private final List<String> readers;

    private final Properties propertiesAtStart = (Properties) System.getProperties().clone();
    private final AtomicBoolean sawFramework = new AtomicBoolean();

    /** The URLs of the jars and folders from which classes with a mutant or a probe were loaded. */
    private final Set<String> switchedPlaces = ConcurrentHashMap.newKeySet();

    Launch(Output report, List<String> readers) {
        this.report = report;
        this.readers = readers;
    }

    /** When the test framework first loads, the build tool has set everything up and no test has yet run. */
    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        noteIfSwitched(name, domain, bytes);
        boolean isFramework = name != null && (name.startsWith("org/junit/") || name.startsWith("org/testng/"));
        if (isFramework && sawFramework.compareAndSet(false, true)) {
            Guard.run(() -> {
                try {
                    describe();
                } catch (IOException | URISyntaxException unreadable) {
                    // With no class path reported, the tests stay with the build tool.
                    report.send("classpath", "");
                }
            });
        }
        return null;
    }

    /** Gradle may keep the project's classes in its own cache, once Jetifier has been over them. */
    private void noteIfSwitched(String name, ProtectionDomain domain, byte[] bytes) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        if (source != null
                && source.getLocation() != null
                && (name == null || !name.startsWith("hazmut/"))
                && new String(bytes, StandardCharsets.ISO_8859_1).contains("hazmut/runtime/Hazmut")
                && switchedPlaces.add(source.getLocation().toString())) {
            report.send("switched", source.getLocation());
        }
    }

    private void describe() throws IOException, URISyntaxException {
        report.send("suite", System.getProperty("hazmut.suite", ""));
        report.send("home", System.getProperty("java.home"));
        report.send("folder", new File("").getAbsolutePath());
        for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            report.send("argument", argument);
        }
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            report.send("variable", variable.getKey(), variable.getValue());
        }
        for (String key : System.getProperties().stringPropertyNames()) {
            if (!System.getProperty(key).equals(propertiesAtStart.getProperty(key))) {
                report.send("property", key, System.getProperty(key));
            }
        }
        report.send("classpath", System.getProperty("java.class.path"));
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
            report.send("argument", "--add-reads=" + module + "=ALL-UNNAMED");
        }
    }

    private void describeJar(URL resource, Object... record) throws IOException, URISyntaxException {
        URLConnection connection = resource == null ? null : resource.openConnection();
        if (connection instanceof JarURLConnection) {
            URL jar = ((JarURLConnection) connection).getJarFileURL();
            Object[] fields = Arrays.copyOf(record, record.length + 1);
            fields[record.length] = Paths.get(jar.toURI());
            report.send(fields);
        }
    }
}
