package android.location;

public class Location {
    public boolean hasAccuracy() { return true; }
}
