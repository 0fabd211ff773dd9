package android.location;

/** Stands in for the framework's class, so that these builds need no large jar. */
public class Location {
    public double getLatitude() {
        return 1;
    }

    public double getLongitude() {
        return 2;
    }
}
