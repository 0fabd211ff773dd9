package hazmut.worker;

import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the project's classes anew, for fresh static state, and shares the warm libraries. */
final class Reloader extends URLClassLoader {
    /** The class path stays as it is, and searching it costs more than defining a class. */
    private static final Map<String, Boolean> IS_OWN = new ConcurrentHashMap<>();

    static {
        registerAsParallelCapable();
    }

    Reloader(URL[] projectClasses) {
        super(projectClasses, ClassLoader.getSystemClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            boolean isOwn = IS_OWN.computeIfAbsent(name, this::isOwn);
            return isOwn ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    /** A class that a library earlier on the class path hides must stay hidden. */
    private boolean isOwn(String name) {
        String file = name.replace('.', '/') + ".class";
        URL own = name.startsWith("hazmut.runtime.") ? null : findResource(file);
        return own != null && placeOf(own).equals(placeOf(getResource(file)));
    }

    /** Class loaders differ in which characters of a URL they escape. */
    private static String placeOf(URL resource) {
        try {
            String text = URLDecoder.decode(String.valueOf(resource).replace("+", "%2B"), "UTF-8");
            return text.replace("file:///", "file:/");
        } catch (UnsupportedEncodingException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Resources are on the parent's class path already, and must not be listed twice. */
    @Override
    public Enumeration<URL> findResources(String name) {
        return Collections.emptyEnumeration();
    }
}
