package app;

import static org.junit.Assert.assertNotNull;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** A mutant changes the names of its cases, of which the second fails with or without it. */
@RunWith(Parameterized.class)
public class RenamedTest {
    @Parameterized.Parameter public String text;

    @Parameterized.Parameters(name = "{0}")
    public static Object[] texts() {
        boolean isAccurate = Cases.namesCase(Tools.fix());
        return new Object[] {"good " + isAccurate, "bad " + isAccurate};
    }

    @Test
    public void shows() {
        assertNotNull(text.startsWith("good") ? text : null);
    }
}
