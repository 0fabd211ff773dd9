package hazmut.worker;

import hazmut.events.Recorder;
import java.util.ArrayList;
import java.util.List;

/** What a framework needs besides the tests: the settings that the build gave it, and the recorder. */
public final class Session {
    public final Recorder recorder;

    /** Each is a kind and its values. */
    final List<List<String>> settings = new ArrayList<>();

    Session(Recorder recorder) {
        this.recorder = recorder;
    }

    /** The values of each setting of one kind. */
    public List<List<String>> settings(String kind) {
        List<List<String>> found = new ArrayList<>();
        for (List<String> setting : settings) {
            if (setting.get(0).equals(kind)) {
                found.add(setting.subList(1, setting.size()));
            }
        }
        return found;
    }

    /** New instances of the listeners that the build adds. */
    public List<Object> listeners(ClassLoader loader) throws ReflectiveOperationException {
        List<Object> listeners = new ArrayList<>();
        for (List<String> listener : settings("listener")) {
            listeners.add(Class.forName(listener.get(0), true, loader).getConstructor().newInstance());
        }
        return listeners;
    }
}
