package hazmut.agent;

import hazmut.events.Output;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** One JVM's records. Each is written at once, since a test may end the JVM. The other side is src/build/observed.rs. */
final class ReportFile implements Output {
    private final OutputStream out;

    /** The names of the files sort as their JVMs started. */
    ReportFile(Path folder) throws IOException {
        out = new FileOutputStream(File.createTempFile("jvm-" + System.currentTimeMillis() + "-", ".txt", folder.toFile()));
    }

    @Override
    public synchronized void send(Object... fields) {
        try {
            out.write(Wire.encode(fields));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
