package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import android.location.Location;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisplayName("The app")
class AppTest {
    final Location fix = new Location("test") {
        @Override
        public boolean hasAccuracy() {
            return true;
        }
    };

    @Test
    @DisplayName("has the build's settings")
    void settings() {
        assertEquals("secret", System.getProperty("maps.key"));
        assertEquals("v1.2", System.getProperty("version"));
        // The plugin sets this only once the task runs.
        assertTrue(System.getProperty("java.library.path").contains("jniLibs"));
    }

    @ParameterizedTest(name = "checks: {0}")
    @ValueSource(booleans = {false, true})
    void accurate(boolean checks) {
        assertTrue(App.accurate(fix) || !checks);
    }

    @Test
    void usesLibrary() {
        assertTrue(Library.shared(fix));
    }

    @Test
    void remembers() {
        Memory.note(fix);
        assertTrue(Memory.wasEverAccurate);
    }

    @Test
    void usesFlavour() {
        assertTrue(Flavour.accurate(fix));
    }

    @Test
    @Tag("slow")
    void slow() {
        assertTrue(App.slow(fix));
    }

    @Nested
    class Inner {
        @Test
        void nested() {
            assertTrue(App.nested(fix));
        }
    }
}
