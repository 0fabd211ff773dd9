package hazmut.state;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;

/** Walks graphs of objects, and keeps the first copy of each object that a static field started out with. */
final class Heap {
    final Mocks mocks;
    final ThreadLocals threadLocals = new ThreadLocals();

    private final Map<Object, Copy> copies = Collections.synchronizedMap(new IdentityHashMap<>());

    Heap(Mocks mocks) {
        this.mocks = mocks;
    }

    /** Drops what is known of the threads' own values. */
    void threadsHaveRun() {
        threadLocals.forget();
    }

    /** A graph as it is now. */
    Graph walk(Object root) {
        return new Graph(root, this, false);
    }

    /** The same, with a copy of each object in it. */
    Graph save(Object root) {
        return new Graph(root, this, true);
    }

    /** Null for an object that cannot change. */
    Copy copy(Object object, Shape shape, Graph graph) {
        Copy made = Copy.of(object, shape, graph, threadLocals);
        Copy earlier = made == null ? null : copies.putIfAbsent(object, made);
        if (earlier == null) {
            return made;
        }
        earlier.firstGraph.isShared = true;
        graph.isShared = true;
        return earlier;
    }
}
