package app;

import static org.junit.Assert.assertTrue;

import android.location.Location;
import org.junit.Test;

public class LibraryTest {
    @Test
    public void checks() {
        Location fix = new Location("test") {
            @Override
            public boolean hasAccuracy() {
                return true;
            }
        };
        Library.exit(fix);
        assertTrue(Library.own(fix));
    }
}
