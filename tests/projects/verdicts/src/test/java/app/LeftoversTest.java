package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import android.location.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.prefs.Preferences;
import org.greenrobot.eventbus.EventBus;
import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class LeftoversTest {
    private final Location fix = Tools.fix();

    @Test public void logs() { Leftovers.log(fix); }

    @Test public void noneRejected() { assertEquals(0, Leftovers.REJECTED.count); }

    @Test
    public void posts() {
        Leftovers.post(fix);
        assertEquals("south", EventBus.getDefault().getStickyEvent(String.class));
    }

    @Test
    public void postsAgain() {
        Leftovers.postAgain(fix);
        assertEquals("south", EventBus.getDefault().getStickyEvent(String.class));
    }

    @Test
    public void keeps() {
        Leftovers.keep(fix);
        assertEquals("south", Leftovers.ZONE.get());
    }

    @Test
    public void saves() throws IOException {
        Path file = Path.of("target/zones/of/today.txt");
        Leftovers.save(fix, file);
        assertTrue(Files.exists(file));
    }

    @Test
    public void savesForNow() throws IOException {
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "hazmut-test-zone.txt");
        Leftovers.saveForNow(fix, file);
        assertTrue(Files.exists(file));
    }

    @Test
    public void prefers() {
        Leftovers.prefer(fix);
        assertEquals("south", Preferences.userRoot().get("zone", ""));
    }
}
