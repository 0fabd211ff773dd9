package app;

import android.location.Location;

public final class Untested {
    public static boolean accurate(Location fix) {
        return fix.hasAccuracy(); // case: no test task
    }
}
