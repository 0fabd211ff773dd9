package android.location;

public class Location {
    public double getLatitude() { return 1; }
    public double getLongitude() { return 2; }
    public boolean hasAccuracy() { return true; }
}
