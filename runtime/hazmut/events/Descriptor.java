package hazmut.events;

import static hazmut.instrument.Reflection.call;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A node of the JUnit Platform's tree of tests, seen by reflection. */
public final class Descriptor {
    private final Object node;

    /** Null for an engine's own. */
    private final Descriptor parent;

    public Descriptor(Object node) {
        this.node = node;
        parent = ((Optional<?>) call(node, "getParent")).map(Descriptor::new).orElse(null);
    }

    public String id() {
        return call(node, "getUniqueId").toString();
    }

    public boolean isEngine() {
        return parent == null;
    }

    public boolean isRoot() {
        return parent != null && parent.isEngine();
    }

    /** The child of the engine that holds it. An engine has none. */
    Descriptor root() {
        return isRoot() ? this : parent.root();
    }

    /** The root's class, or its id if it has none, as a Cucumber feature does not. */
    public String rootName() {
        Descriptor root = root();
        return root.source("ClassSource") == null ? root.id() : root.className();
    }

    String engine() {
        return String.valueOf(((Optional<?>) call(call(node, "getUniqueId"), "getEngineId")).orElse(null));
    }

    /** Null for a root that is no class. */
    Class<?> javaClass() {
        Object source = source("ClassSource");
        return source == null ? null : (Class<?>) call(source, "getJavaClass");
    }

    /** Whether JUnit 4 runs it, which makes a test of each case. */
    public boolean isVintage() {
        return id().contains("[engine:junit-vintage]");
    }

    public boolean isMethod() {
        return source("MethodSource") != null;
    }

    /** The test that it is or lies in; null for a container of tests. A method is one test, with all its invocations. */
    public Descriptor test() {
        Descriptor around = parent == null || isVintage() ? null : parent.test();
        if (around != null) {
            return around;
        }
        return !isEngine() && ((Boolean) call(node, "isTest") || isMethod() && !isVintage()) ? this : null;
    }

    public String className() {
        Object source = isMethod() ? source("MethodSource") : source("ClassSource");
        return source != null ? (String) call(source, "getClassName") : isRoot() ? id() : parent.className();
    }

    public String name() {
        return (String) (isMethod() && !isVintage() ? call(source("MethodSource"), "getMethodName") : call(node, "getLegacyReportingName"));
    }

    List<Descriptor> children() {
        List<Descriptor> children = new ArrayList<>();
        new ArrayList<>((Collection<?>) call(node, "getChildren")).forEach(child -> children.add(new Descriptor(child)));
        return children;
    }

    private Object source(String kind) {
        return ((Optional<?>) call(node, "getSource")).filter(source -> source.getClass().getSimpleName().equals(kind)).orElse(null);
    }
}
