package kayak;

import android.location.Location;

public class Chart {
    public static double checked(Location fix) {
        return fix.getLatitude(); // case: checked
    }

    public static double unchecked(Location fix) {
        return fix.getLongitude(); // case: unchecked
    }
}
