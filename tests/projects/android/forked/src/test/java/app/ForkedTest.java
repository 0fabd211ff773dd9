package app;

import static org.junit.Assert.assertTrue;

import android.location.Location;
import org.junit.Test;

public class ForkedTest {
    @Test
    public void checks() {
        Location fix = new Location("test") {
            @Override
            public boolean hasAccuracy() {
                return true;
            }
        };
        assertTrue(Forked.accurate(fix));
        assertTrue(System.getProperty("sun.java.command").contains("GradleWorkerMain"));
    }
}
