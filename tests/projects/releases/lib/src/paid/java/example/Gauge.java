package example;

public class Gauge {
    public static boolean isExact(android.location.Location fix) {
        return fix.hasAccuracy(); // case: library
    }
}
