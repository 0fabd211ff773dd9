package app;

import android.location.Location;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.Test;

public class HarmTest {
    private final Location fix = Tools.fix();

    @Test public void spoils() { Cases.spoil(fix); }

    @Test public void litters() { Cases.litter(fix); }

    @Test public void pollutes() { Cases.pollute(fix); }

    @Test public void exits() { Cases.exit(fix); }

    @Test public void hangs() { Cases.hang(fix); }

    /** It waits for longer than hang_seconds, and then passes. */
    @Test
    public void waits() throws InterruptedException {
        CountDownLatch ready = new CountDownLatch(1);
        Cases.signal(fix, ready::countDown);
        ready.await(10, TimeUnit.SECONDS);
    }

    @Test public void fillsMemory() { Cases.fillMemory(fix); }

    @Test public void recurses() { Cases.recurse(fix); }

    @Test public void floods() throws IOException { Cases.flood(fix); }

    @Test public void reads() throws IOException { Cases.read(fix); }

    @Test public void leaks() { Cases.leak(fix); }
}
