package app;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

/** Runs after OutsideTest, and reaches none of the mutants that it sees the marks of. */
public class PickyTest {
    @Test
    public void mindsProperty() {
        assertNull(System.getProperty("app.vague"));
    }

    @Test
    public void mindsFiles() {
        Outside.afterFiles(Tools.fix());
        assertFalse(new File("target/vague").exists());
        assertTrue(new File("places.txt").exists());
    }
}
