package hazmut.worker;

import hazmut.agent.Wire;
import hazmut.events.Output;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps the standard streams for talking to hazmut. Tests read nothing and print to nowhere. */
final class Channel implements Output {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final BlockingQueue<List<String>> commands = new LinkedBlockingQueue<>();

    Channel() {
        BufferedReader in =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Thread reader = new Thread(() -> readAll(in), "hazmut commands");
        reader.setDaemon(true);
        reader.start();
    }

    /** Called before each run, since a test that fails may not put the streams back. */
    void hideFromTests() {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new Sink()));
        System.setErr(new PrintStream(new Sink()));
    }

    List<String> receive() {
        while (true) {
            try {
                return commands.take();
            } catch (InterruptedException byLeftoverThread) {
                // It was meant for a test that has ended.
            }
        }
    }

    @Override
    public synchronized void send(Object... fields) {
        try {
            out.write(Wire.encode(fields));
        } catch (IOException hazmutIsGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Ends the JVM when hazmut is gone, whatever the tests are doing. */
    private void readAll(BufferedReader in) {
        try {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                commands.add(Wire.decode(line));
            }
        } catch (IOException hazmutIsGone) {
            // The same as the end of input.
        }
        Runtime.getRuntime().halt(0);
    }

    private static final class Sink extends OutputStream {
        @Override
        public void write(int value) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
    }
}
