package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import android.location.Location;
import java.io.File;
import java.util.concurrent.CompletableFuture;
import org.junit.Test;

public class CasesTest {
    
    private final Location fix = Tools.fix();

    @Test
    public void hasTheBuildsSettings() {
        assertEquals("a b", System.getProperty("from.line"));
        assertEquals("yes", System.getProperty("from.properties"));
        assertEquals("yes", System.getenv("FROM_ENVIRONMENT"));
        assertTrue(new File("pom.xml").isFile());
        assertTrue(CasesTest.class.desiredAssertionStatus());
    }

    @Test
    public void asserts() {
        assertTrue(Cases.accurate(fix));
    }

    @Test
    public void fails() {
        Cases.ofFailingTest(fix);
        Listeners.deliver(new Listeners.OfFailingTest(), fix);
        fail("always");
    }

    @Test
    public void flickers() {
        assertTrue(Cases.ofFlakyTest(fix));
        // The name of the runner's thread stands in for chance: nothing puts it back.
        Thread runner = Thread.currentThread();
        runner.setName(runner.getName() + "+");
        assertEquals(1, runner.getName().replaceAll("[^+]", "").length() % 2);
    }

    @Test
    public void usesAnotherThread() {
        assertTrue(CompletableFuture.supplyAsync(() -> Cases.onOtherThread(fix)).join());
    }

    @Test
    public void avoidsMutants() throws ReflectiveOperationException {
        if (Switch.isOff()) {
            Cases.hiddenFromMutants(fix);
        }
    }

    @Test
    public void starts() {
        Cases.start(fix);
        assertTrue(Cases.hasStarted);
    }

    @Test
    public void swallowsTrap() {
        Listeners.deliver(new Listeners.Caught(), fix);
    }

    @Test
    public void needsOwnBuild() {
        assertTrue(Cases.besideNamesake(fix));
    }

    @Test
    public void minds() {
        Cases.afterSpoiling(fix);
        assertFalse(Cases.isSpoiled);
    }

    @Test
    public void mindsAndTidies() {
        Cases.afterLittering(fix);
        boolean wasLittered = Cases.isLittered;
        Cases.isLittered = false;
        assertFalse(wasLittered);
    }

    @Test
    public void mindsThreads() {
        Cases.afterLeaking(fix);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            assertFalse(thread.getName().equals("leaked"));
        }
    }
}
