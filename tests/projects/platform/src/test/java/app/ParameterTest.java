package app;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class ParameterTest {
    @Parameter boolean checks;

    @Test void sees() { assertTrue(Cases.classParameter() || !checks); }
}
