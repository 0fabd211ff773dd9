package hazmut.state;

import hazmut.bytecode.ClassFile;
import hazmut.bytecode.Member;
import hazmut.bytecode.MethodCode;
import hazmut.instrument.Guard;
import hazmut.instrument.Origin;
import java.hazmut.Hooks;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Has each watched class report when it is initialised, constructed, or about to use static state. */
final class ClassWatcher implements ClassFileTransformer {
    private final Accesses accesses;
    private final Statics statics;
    private final Constructions constructions;
    private final Mocks mocks;
    private volatile boolean hasSandbox;

    ClassWatcher(Accesses accesses, Statics statics, Constructions constructions, Mocks mocks) {
        this.accesses = accesses;
        this.statics = statics;
        this.constructions = constructions;
        this.mocks = mocks;
    }

    boolean hasSandbox() {
        return hasSandbox;
    }

    void forget(ClassLoader loader) {
        statics.forget(loader);
    }

    @Override
    public byte[] transform(ClassLoader loader, String path, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (loader == null || path == null || old != null) {
            return null;
        }
        String name = path.replace('/', '.');
        mocks.noteLoaded(name, loader);
        if (Origin.of(name, loader) != Origin.WATCHED) {
            return null;
        }
        if (Origin.isProjectClass(name)) {
            hasSandbox |= loader != ClassLoader.getSystemClassLoader() && Origin.of(loader.getClass()) != Origin.TOOL;
        }
        try {
            ClassFile file = new ClassFile(bytes);
            if (file.superclass().equals("java/lang/reflect/Proxy")) {
                return null;
            }
            for (MethodCode method : file.methods) {
                watch(method, name, loader);
            }
            return file.toBytes();
        } catch (IOException | RuntimeException unreadable) {
            Guard.fail(new IOException("cannot watch " + name, unreadable));
            return null;
        }
    }

    private void watch(MethodCode method, String className, ClassLoader loader) throws IOException {
        boolean isInitialiser = method.name.equals("<clinit>");
        if (isInitialiser) {
            Statics.Initialiser initialiser = statics.addInitialiser(className, loader, method.hasOneExit());
            if (method.hasOneExit()) {
                method.callAtEntry(Hooks.add((self, first, second) -> initialiser.starts()));
                method.callAtExit(Hooks.add((self, first, second) -> initialiser.ends()));
            }
        } else if (method.name.equals("<init>")) {
            method.callAtEntry(Hooks.add(constructions.newCounter(Origin.isProjectClass(className))));
        }
        List<Member> fields = new ArrayList<>();
        Set<String> unseen = new LinkedHashSet<>();
        for (Member member : method.members()) {
            String owner = member.owner.replace('/', '.');
            if (member.use == Member.Use.CALL) {
                JdkCalls.addUnseenState(owner, member.name, unseen);
            } else if (!owner.startsWith("java.") && !(isInitialiser && owner.equals(className))) {
                fields.add(member);
            }
        }
        String made = method.name.equals("<init>") && Origin.isProjectClass(className) ? ClassUses.CLASS + className : null;
        if (!fields.isEmpty() || !unseen.isEmpty() || made != null) {
            method.callAtEntry(Hooks.add(new Uses(loader, fields, unseen, made)));
        }
    }

    /** The static state that one method names. It counts as used when the method is entered. */
    private final class Uses implements Hooks.Hook {
        private final ClassLoader loader;
        private final List<Member> members;
        private final Set<String> unseen;

        /** The key of the project's class that it constructs, or null. Such a method may have no block. */
        private final String made;

        /** For each of the members; null where it is not watched. */
        private volatile StaticField[] fields;

        private int reportedIn;

        Uses(ClassLoader loader, List<Member> members, Set<String> unseen, String made) {
            this.made = made;
            this.loader = loader;
            this.members = members;
            this.unseen = unseen;
        }

        @Override
        public void on(Object self, Object first, Object second) {
            if (reportedIn != accesses.epoch) {
                reportedIn = accesses.epoch;
                Guard.run(this::report);
            }
        }

        private void report() {
            if (fields == null) {
                fields = members.stream().map(member -> statics.find(member, loader)).toArray(StaticField[]::new);
            }
            for (int at = 0; at < fields.length; at++) {
                if (fields[at] != null) {
                    fields[at].noteUse(accesses, members.get(at).use == Member.Use.WRITE);
                }
            }
            unseen.forEach(accesses::useUnseen);
            if (made != null) {
                accesses.read(made);
            }
        }
    }
}
