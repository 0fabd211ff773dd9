package app;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.*;

class GateTest {
    static boolean isAccurate() { return Cases.wakes(); }

    @Test @EnabledIf("isAccurate") void withAccuracy() {}

    @Test @DisabledIf("isAccurate") void withoutAccuracy() { fail("no fallback"); }
}
