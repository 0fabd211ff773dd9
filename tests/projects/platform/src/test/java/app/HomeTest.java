package app;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Home.class)
class HomeTest {
    @Test void makes(Boolean isAccurate) {}

    @Test void uses(Boolean isAccurate) { assertTrue(isAccurate); }
}
