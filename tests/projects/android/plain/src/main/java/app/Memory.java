package app;

import android.location.Location;

public final class Memory {
    public static boolean wasEverAccurate;

    public static void note(Location fix) {
        wasEverAccurate |= fix.hasAccuracy(); // case: static in a jetified module
    }
}
