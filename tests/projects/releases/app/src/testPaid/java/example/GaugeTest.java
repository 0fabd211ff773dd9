package example;

import android.location.Location;

public class GaugeTest {
    @org.junit.Test
    public void isExact() {
        org.junit.Assert.assertTrue(Gauge.isExact(new Location("gps") {
            @Override
            public boolean hasAccuracy() {
                return true;
            }
        }));
    }
}
