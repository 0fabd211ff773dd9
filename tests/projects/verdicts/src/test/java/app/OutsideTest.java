package app;

import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import android.location.Location;
import java.io.File;
import java.io.IOException;
import org.junit.Test;

public class OutsideTest {
    private final Location fix = Tools.fix();

    @Test public void setsProperty() { Outside.setProperty(fix); }

    @Test public void leavesFile() throws IOException { Outside.leaveFile(fix); }

    @Test
    public void announces() {
        Outside.announce(fix);
        assertNotNull(System.getProperty("app.ready"));
    }

    @Test
    public void keepsPlaces() {
        Outside.deleteFile(fix);
        assertTrue(new File("places.txt").exists());
    }
}
