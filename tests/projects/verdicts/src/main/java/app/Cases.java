package app;

import android.location.Location;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Every test passes a fix that has an accuracy. So the mutant `true` changes nothing, and the
 * mutant `false` does the harm that its case is named for.
 */
final class Cases {
    static boolean hasStarted;
    static boolean isSpoiled;
    static boolean isLittered;
    static boolean wasStored;
    static final int[] POLLUTION = {0};

    static boolean accurate(Location fix) {
        return fix.hasAccuracy(); // case: asserted
    }

    static boolean untested(Location fix) {
        return fix.hasAccuracy(); // case: untested
    }

    static boolean ofFailingTest(Location fix) {
        return fix.hasAccuracy(); // case: failing
    }

    static boolean ofFlakyTest(Location fix) {
        return fix.hasAccuracy(); // case: flaky
    }

    static boolean ofExcludedTest(Location fix) {
        return fix.hasAccuracy(); // case: excluded
    }

    static boolean ofParameterizedTest(Location fix) {
        return fix.hasAccuracy(); // case: parameterized
    }

    static boolean inClassSetUp(Location fix) {
        return fix.hasAccuracy(); // case: class set-up
    }

    static boolean onOtherThread(Location fix) {
        return fix.hasAccuracy(); // case: other thread
    }

    static boolean hiddenFromMutants(Location fix) {
        return fix.hasAccuracy(); // case: no echo
    }

    static void start(Location fix) {
        hasStarted |= fix.hasAccuracy(); // case: stale static
    }

    static void store(Location fix) {
        wasStored = fix.hasAccuracy(); // case: ordered
    }

    static void spoil(Location fix) {
        isSpoiled |= !fix.hasAccuracy(); // case: spoils
    }

    static boolean afterSpoiling(Location fix) {
        return fix.hasSpeed(); // case: after spoiling
    }

    static void litter(Location fix) {
        isLittered |= !fix.hasAccuracy(); // case: litters
    }

    static boolean afterLittering(Location fix) {
        return fix.hasSpeed(); // case: after littering
    }

    static void pollute(Location fix) {
        if (!fix.hasAccuracy()) { // case: pollutes
            POLLUTION[0]++;
        }
    }

    static void exit(Location fix) {
        if (!fix.hasAccuracy()) { // case: exits
            System.exit(0);
        }
    }

    static void hang(Location fix) {
        while (!fix.hasAccuracy()) { // case: hangs
            Tools.sleep(10);
        }
    }

    static void signal(Location fix, Runnable ready) {
        if (fix.hasAccuracy()) { // case: is waited for
            ready.run();
        }
    }

    static boolean namesCase(Location fix) {
        return fix.hasAccuracy(); // case: names a case
    }

    static boolean inSuiteSetUp(Location fix) {
        return fix.hasAccuracy(); // case: suite set-up
    }

    static void fillMemory(Location fix) {
        List<byte[]> kept = new ArrayList<>();
        while (!fix.hasAccuracy()) { // case: fills memory
            kept.add(new byte[1 << 20]);
        }
    }

    static int recurse(Location fix) {
        return fix.hasAccuracy() ? 0 : 1 + recurse(fix); // case: fills stack
    }

    static void flood(Location fix) throws IOException {
        if (!fix.hasAccuracy()) { // case: floods
            byte[] noise = "done\t0\tfalse ".repeat(100_000).getBytes();
            System.out.write(noise);
            new FileOutputStream(FileDescriptor.out).write(noise);
        }
    }

    static void read(Location fix) throws IOException {
        if (!fix.hasAccuracy()) { // case: reads input
            System.in.read();
        }
    }

    static void leak(Location fix) {
        if (!fix.hasAccuracy()) { // case: leaks a thread
            new Thread(Tools::spin, "leaked").start();
        }
    }

    static boolean afterLeaking(Location fix) {
        return fix.hasSpeed(); // case: after leaking
    }

    static boolean besideNamesake(Location fix) {
        // Hides the package of the switch, so that this line compiles only in a build of its own.
        int hazmut = 0;
        return fix.hasAccuracy() && hazmut == 0; // case: own build
    }
}
