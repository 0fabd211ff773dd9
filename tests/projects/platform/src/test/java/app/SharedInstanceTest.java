package app;

import static org.junit.jupiter.api.Assertions.*;

import java.lang.annotation.*;
import org.junit.jupiter.api.*;

@SharedInstanceTest.Scenario
class SharedInstanceTest {
    @Retention(RetentionPolicy.RUNTIME)
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    @interface Scenario {}

    private boolean isVague;
    private boolean isVagueForNested;

    @Test
    void asks() {
        isVague = !Cases.composedAnnotation();
        isVagueForNested = !Cases.nested();
    }

    @Test void remembers() { assertFalse(isVague); }

    @Nested
    class Afterwards {
        @Test void remembers() { assertFalse(isVagueForNested); }
    }
}
