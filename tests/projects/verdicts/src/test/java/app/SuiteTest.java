package app;

import static org.junit.Assert.assertTrue;

import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;

@RunWith(Suite.class)
@Suite.SuiteClasses(SuiteTest.Member.class)
public class SuiteTest {
    private static boolean wasSetUp;

    @BeforeClass
    public static void setUp() {
        wasSetUp = Cases.inSuiteSetUp(Tools.fix());
    }

    public static class Member {
        @Test public void reliesOnSuite() { assertTrue(wasSetUp); }
    }
}
