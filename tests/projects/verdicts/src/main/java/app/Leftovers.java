package app;

import android.location.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.prefs.Preferences;
import org.greenrobot.eventbus.EventBus;

/** State that no name gives away. What the baseline or the mutant `true` leaves there could hide `false`. */
final class Leftovers {
    static final FixLogger REJECTED = new FixLogger();
    static final ThreadLocal<String> ZONE = new ThreadLocal<>();

    static final class FixLogger {
        int count;
    }

    static void log(Location fix) {
        if (!fix.hasAccuracy()) { // case: named like a logger
            REJECTED.count++;
        }
    }

    static void post(Location fix) {
        if (fix.hasAccuracy()) { // case: sticky event
            EventBus.getDefault().postSticky("south");
        }
    }

    static void keep(Location fix) {
        if (fix.hasAccuracy()) { // case: thread local
            ZONE.set("south");
        }
    }

    static void save(Location fix, Path file) throws IOException {
        if (fix.hasAccuracy()) { // case: stale file
            Files.createDirectories(file.getParent());
            Files.writeString(file, "south");
        }
    }

    static void saveForNow(Location fix, Path file) throws IOException {
        if (fix.hasAccuracy()) { // case: stale temporary file
            Files.writeString(file, "south");
        }
    }

    static void prefer(Location fix) {
        if (fix.hasAccuracy()) { // case: preference
            Preferences.userRoot().put("zone", "south");
        }
    }

    static void postAgain(Location fix) {
        if (fix.hasAccuracy()) { // case: masked by an earlier test
            EventBus.getDefault().postSticky("south");
        }
    }
}
