package support;

import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;

public final class Check {
    /** A first run notes what each check sees, which is then written into it. */
    public static void record(int check, double value) throws IOException {
        try (Writer out = new FileWriter("recorded.txt", true)) {
            out.write(check + " " + value + "\n");
        }
    }

    public static void among(double value, double... expected) {
        for (double one : expected) {
            if (one == value) {
                return;
            }
        }
        throw new AssertionError("saw " + value);
    }
}
