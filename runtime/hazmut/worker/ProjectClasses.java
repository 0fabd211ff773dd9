package hazmut.worker;

import hazmut.bytecode.ClassFile;
import hazmut.instrument.Origin;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** The classes that the build has made. */
final class ProjectClasses {
    private static final String ENDING = ".class";

    /** Stands for every name, where a class cannot be read. */
    private static final String ANY_NAME = "*";

    private final Instrumentation instrumentation;
    private final Set<Class<?>> visited = new HashSet<>();

    ProjectClasses(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** Has those of a jar or a folder count as the project's. */
    void add(File place) throws IOException {
        if (place.isDirectory()) {
            try (Stream<Path> files = Files.walk(place.toPath())) {
                files.forEach(file -> addFile(place.toPath().relativize(file).toString()));
            }
        } else {
            try (ZipFile jar = new ZipFile(place)) {
                jar.stream().forEach(entry -> addFile(entry.getName()));
            }
        }
    }

    private static void addFile(String path) {
        String name = path.replace(File.separatorChar, '.').replace('/', '.');
        if (name.endsWith(ENDING) && !name.startsWith("hazmut.runtime.")) {
            Origin.addProjectClass(name.substring(0, name.length() - ENDING.length()));
        }
    }

    /** The names of the methods that those loaded since the last call inherit from libraries and the JDK. */
    Set<String> takeInheritedMethods() {
        Set<String> names = new TreeSet<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (Origin.isProjectClass(type.getName())) {
                addInherited(type, names);
            }
        }
        return names;
    }

    private void addInherited(Class<?> type, Set<String> names) {
        if (type == null || !visited.add(type)) {
            return;
        }
        addInherited(type.getSuperclass(), names);
        for (Class<?> implemented : type.getInterfaces()) {
            addInherited(implemented, names);
        }
        if (Origin.isProjectClass(type.getName())) {
            return;
        }
        // Reflection would load every class that those methods name.
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ENDING)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[1 << 14];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                bytes.write(buffer, 0, count);
            }
            names.addAll(new ClassFile(bytes.toByteArray()).virtualMethods);
        } catch (IOException | RuntimeException unreadable) {
            names.add(ANY_NAME);
        }
    }
}
