package app;

import android.location.Location;
import java.io.File;
import java.io.IOException;

/** State that is not the project's own. The mutant `false` leaves something there, or fails to. */
final class Outside {
    static void setProperty(Location fix) {
        if (!fix.hasAccuracy()) { // case: sets a property
            System.setProperty("app.vague", "true");
        }
    }

    static void announce(Location fix) {
        if (fix.hasAccuracy()) { // case: stale property
            System.setProperty("app.ready", "true");
        }
    }

    static void leaveFile(Location fix) throws IOException {
        if (!fix.hasAccuracy()) { // case: leaves a file
            new File("target/vague").createNewFile();
        }
    }

    static void deleteFile(Location fix) {
        if (!fix.hasAccuracy()) { // case: deletes a file
            new File("places.txt").delete();
        }
    }

    static boolean afterFiles(Location fix) {
        return fix.hasSpeed(); // case: after files
    }
}
