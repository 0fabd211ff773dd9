package app;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class PlainTest {
    private static boolean isVague;

    /** By JUnit's own order, this comes after the test that looks. */
    @Test void stores() { isVague = !Cases.launcherParameter(); }

    @Test void thenLooks() { assertFalse(isVague); }

    @Test @DisplayName("checks") void twinThatFails() { fail("always"); }

    @Test @DisplayName("checks") void twinThatKills() { assertTrue(Cases.displayName()); }

    @Test @Tag("slow") void isExcluded() { assertTrue(Cases.tagged()); }

    @Test
    void assumes() {
        Assumptions.assumeFalse(Cases.wakesAlone());
        fail("no fallback");
    }
}
