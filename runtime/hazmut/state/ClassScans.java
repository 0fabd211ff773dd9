package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.hazmut.Hooks;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Code that asks which classes there are. Any edit to a source may change the answer. */
final class ClassScans {
    static final String KEY = "class-files";

    private ClassScans() {}

    static void watch(CallHooks hooks, Accesses accesses) {
        Hooks.Hook listing = Guard.around((archive, first, second) -> {
            Path path = new File(((ZipFile) archive).getName()).toPath().toAbsolutePath();
            if (classPath().anyMatch(path::equals) && !FileWatcher.isForLoader() && Origin.ofCaller() == Origin.WATCHED) {
                accesses.read(KEY);
            }
        });
        for (Class<?> archive : new Class<?>[] {ZipFile.class, JarFile.class}) {
            hooks.add(archive.getName(), "(entries|stream|versionedStream)\\(", listing);
        }
        // It counts as a framework, since Kotest finds its specs with it, and it scans on threads of its own.
        hooks.add("io.github.classgraph.ClassGraph", "scan", Guard.around((self, first, second) -> {
            if (Arrays.stream(new Throwable().getStackTrace()).anyMatch(frame -> Origin.isProjectClass(frame.getClassName()))) {
                accesses.read(KEY);
            }
        }));
    }

    /** Whether a folder lies on the class path, and is not one of resources alone. */
    static boolean mayListClasses(Path folder) {
        File[] files = classPath().anyMatch(folder::startsWith) ? folder.toFile().listFiles() : null;
        return files != null && Arrays.stream(files).anyMatch(file -> file.isDirectory() || file.getName().endsWith(".class"));
    }

    private static Stream<Path> classPath() {
        String[] entries = System.getProperty("java.class.path", "").split(File.pathSeparator);
        return Arrays.stream(entries).filter(entry -> !entry.isEmpty()).map(entry -> new File(entry).toPath().toAbsolutePath());
    }
}
