package app;

import android.location.Location;

public final class Forked {
    public static boolean accurate(Location fix) {
        return fix.hasAccuracy(); // case: needs Gradle
    }
}
