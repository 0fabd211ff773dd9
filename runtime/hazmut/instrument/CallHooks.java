package hazmut.instrument;

import hazmut.bytecode.ClassFile;
import hazmut.bytecode.MethodCode;
import java.hazmut.Hooks;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Has chosen methods of the JDK and of the test frameworks call a hook as they are entered. */
public final class CallHooks implements ClassFileTransformer {
    private final Instrumentation instrumentation;

    /** By the name of their class, with slashes. */
    private final Map<String, List<Site>> sites = new HashMap<>();

    public CallHooks(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
        Reflection.openModulesWith(instrumentation);
    }

    /** Hooks the methods of a class whose name and descriptor start with a match of {@code methods}. */
    public void add(String className, String methods, Hooks.Hook hook) {
        Site site = new Site(Pattern.compile(methods), Hooks.add(hook));
        sites.computeIfAbsent(className.replace('.', '/'), name -> new ArrayList<>()).add(site);
    }

    /** Puts in all that were added, also where their classes are loaded already. */
    public void install() throws UnmodifiableClassException {
        instrumentation.addTransformer(this, true);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (sites.containsKey(type.getName().replace('.', '/'))) {
                loaded.add(type);
            }
        }
        instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        List<Site> wanted = sites.get(name);
        if (wanted == null) {
            return null;
        }
        try {
            ClassFile file = new ClassFile(bytes);
            for (MethodCode method : file.methods) {
                for (Site site : wanted) {
                    if (site.methods.matcher(method.name + method.descriptor).lookingAt()) {
                        method.callWithArguments(site.hook);
                    }
                }
            }
            return file.toBytes();
        } catch (IOException | RuntimeException unreadable) {
            Guard.fail(unreadable);
            return null;
        }
    }

    private static final class Site {
        final Pattern methods;
        final int hook;

        Site(Pattern methods, int hook) {
            this.methods = methods;
            this.hook = hook;
        }
    }
}
