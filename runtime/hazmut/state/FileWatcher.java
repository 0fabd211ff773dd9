package hazmut.state;

import hazmut.instrument.CallHooks;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import hazmut.instrument.Reflection;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * The files that code looks at or changes, seen where the JDK opens them. A key is {@code file PATH},
 * or {@code folder PATH} for the names in one. In the JVM's temporary folder it starts with {@code temporary}.
 */
final class FileWatcher implements Watcher {
    /** A larger file is known by its length and time. */
    private static final long LARGEST_HASHED = 1 << 20;

    private static final String[] DEVICES = {"/dev/", "/proc/", "/sys/"};
    private static final String CLASS_FILE = ".class";
    private static final String TAKES_PATH = "\\(Ljava/nio/file/Path;";

    private final Accesses accesses;
    private final FileSystem fileSystem = FileSystems.getDefault();
    private final Path temporary = absolute(System.getProperty("java.io.tmpdir"));

    /** The tests may have mocked the methods of {@link File}. */
    private final Field pathOfFile = Reflection.field(File.class, "path");

    /** What watched code has set out to change since the last look, each with its hash before that. */
    private final Map<Path, Long> written = new ConcurrentHashMap<>();

    /** The keys that watched code has read. */
    private final Set<String> used = ConcurrentHashMap.newKeySet();

    /** What it has made in the temporary folder. */
    private final NavigableSet<Path> made = new ConcurrentSkipListSet<>();

    FileWatcher(CallHooks hooks, Accesses accesses) {
        this.accesses = accesses;
        String file = File.class.getName();
        hooks.add(file, "(exists|is(File|Directory)|length|lastModified|can(Read|Write))\\(", Guard.around((self, none, nothing) -> read("file ", self)));
        hooks.add(file, "list(Files)?\\(", Guard.around((self, none, nothing) -> read("folder ", self)));
        hooks.add(file, "(createNewFile|delete|mkdir|renameTo|setLastModified)\\(", Guard.around((self, other, none) -> write(self, other)));
        hooks.add("java.io.FileInputStream", "<init>\\(Ljava/io/File;", Guard.around((none, opened, nothing) -> open(opened, false)));
        hooks.add("java.io.FileOutputStream", "<init>\\(Ljava/io/File;Z", Guard.around((none, opened, nothing) -> write(opened)));
        hooks.add("java.io.RandomAccessFile", "<init>\\(Ljava/io/File;", Guard.around((none, opened, mode) -> open(opened, !"r".equals(mode))));
        for (Class<?> provider = fileSystem.provider().getClass(); provider != FileSystemProvider.class; provider = provider.getSuperclass()) {
            watchProvider(hooks, provider.getName());
        }
    }

    private void watchProvider(CallHooks hooks, String provider) {
        hooks.add(provider, "(checkAccess|exists|is\\w+|read\\w+|getFileAttributeView)" + TAKES_PATH, Guard.around((self, path, none) -> read("file ", path)));
        hooks.add(provider, "newDirectoryStream" + TAKES_PATH, Guard.around((self, path, filter) -> read("folder ", path)));
        hooks.add(provider, "(create\\w+|delete\\w*|setAttribute)" + TAKES_PATH, Guard.around((self, path, other) -> write(path)));
        hooks.add(provider, "move" + TAKES_PATH, Guard.around((self, from, to) -> write(from, to)));
        hooks.add(provider, "copy" + TAKES_PATH, Guard.around((self, from, to) -> {
            read("file ", from);
            write(to);
        }));
        hooks.add(provider, "new\\w+Channel" + TAKES_PATH, Guard.around((self, path, options) -> {
            Set<?> chosen = options == null ? Collections.emptySet() : (Set<?>) options;
            open(path, chosen.contains(StandardOpenOption.WRITE) || chosen.contains(StandardOpenOption.APPEND));
        }));
    }

    private void open(Object file, boolean mayWrite) {
        if (mayWrite) {
            write(file);
        } else if (nameOf(file).endsWith(CLASS_FILE) && !isForLoader() && Origin.ofCaller() == Origin.WATCHED) {
            // As a check of the architecture does.
            accesses.read(ClassScans.KEY);
        } else {
            read("file ", file);
        }
    }

    /** Whether a class loader is looking for a class or a resource. */
    static boolean isForLoader() {
        return Arrays.stream(new Throwable().getStackTrace()).anyMatch(frame -> frame.getClassName().endsWith(".URLClassPath") || frame.getMethodName().equals("loadClass"));
    }

    private void read(String kind, Object file) {
        Path path = pathOf(file);
        if (path == null) {
            return;
        }
        String key = key(kind, path);
        accesses.read(key);
        if (kind.equals("folder ") && ClassScans.mayListClasses(path) && Origin.ofCaller() == Origin.WATCHED) {
            accesses.read(ClassScans.KEY);
        }
        if (!used.contains(key) && !isForLoader() && Origin.ofCaller() == Origin.WATCHED) {
            used.add(key);
            accesses.current().mutable.add(key);
        }
    }

    private void write(Object... files) {
        if (Origin.ofCaller() != Origin.WATCHED) {
            return;
        }
        for (Object file : files) {
            Path path = pathOf(file);
            if (path != null && path.getParent() != null) {
                // What comes of most writes depends on what is there.
                read("file ", file);
                accesses.set(key("file ", path));
                written.computeIfAbsent(path, FileWatcher::hash);
                if (path.startsWith(temporary) && !Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !accesses.isInInitialiser()) {
                    made.add(path);
                }
            }
        }
    }

    /** Null for what is no file of the tests', such as a class that is being loaded. */
    private Path pathOf(Object file) {
        String name = nameOf(file);
        try {
            return name.isEmpty() || name.endsWith(CLASS_FILE) || Origin.isAmong(name, DEVICES) ? null : absolute(name);
        } catch (InvalidPathException noSuchName) {
            return null;
        }
    }

    /** Empty for what is no file of the default file system. */
    private String nameOf(Object file) {
        boolean isPath = file != null && file.getClass() == temporary.getClass();
        Object name = isPath ? file.toString() : file instanceof File ? Reflection.get(pathOfFile, file) : null;
        return name == null ? "" : name.equals("") ? "." : (String) name;
    }

    private Path absolute(String name) {
        return fileSystem.getPath(name).toAbsolutePath().normalize();
    }

    private String key(String kind, Path path) {
        return path.startsWith(temporary) ? "temporary " + kind + temporary.relativize(path) : kind + path;
    }

    /** 0 if there is no such file. */
    private static long hash(Path path) {
        try {
            if (!Files.isRegularFile(path)) {
                return Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? 1 : 0;
            }
            long length = Files.size(path);
            long content = length > LARGEST_HASHED ? Files.getLastModifiedTime(path).toMillis() : Arrays.hashCode(Files.readAllBytes(path));
            return (length + 1 << 32) + content;
        } catch (IOException unreadable) {
            return System.nanoTime();
        }
    }

    @Override
    public void noteChanges(Access access) {
        // An interrupt that a test left would close the channel through which a file is read.
        boolean wasInterrupted = Thread.interrupted();
        for (Path path : written.keySet()) {
            long before = written.remove(path);
            long now = hash(path);
            if (now != before) {
                access.changes.put(key("file ", path), now);
            }
            if ((now == 0) != (before == 0)) {
                long name = path.getFileName().toString().hashCode();
                access.changes.merge(key("folder ", path.getParent()), now == 0 ? -name : name, Long::sum);
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Only in the temporary folder, which is this JVM's own. hazmut restores the project's copy. */
    @Override
    public void restore(Access access) {
        written.clear();
        for (Path path = made.pollLast(); path != null; path = made.pollLast()) {
            try {
                Files.deleteIfExists(path);
            } catch (IOException inUse) {
                access.lasting.add(key("file ", path));
            }
        }
    }
}
