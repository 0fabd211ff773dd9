package hazmut.events;

import hazmut.instrument.Origin;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells a test that hangs from one that waits. A test hangs at once if no thread can ever run again.
 * Otherwise it hangs when its time is up. That time starts anew while it is in a long wait that has an end.
 */
public final class Watchdog extends Thread {
    private static final long MILLIS_BETWEEN_LOOKS = 250;

    /** The JVM's own threads may wake one of the tests' within this many looks. */
    private static final int LOOKS_AT_A_DEADLOCK = 8;

    /** A test that is in long waits gets this many times the limit, and no more: one may be for years. */
    private static final int FACTOR_FOR_WAITS = 10;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Recorder recorder;
    private final Set<Long> bystanders;
    private final long limitMillis;
    private final Runnable onLook;
    private final Runnable onHang;

    /** For each thread, how often it has waited or been blocked, and for how many looks that has not changed. */
    private Map<Long, long[]> rests = new HashMap<>();

    /** When a test was last seen in a long wait. */
    private long lastLongWait = System.nanoTime();

    private volatile boolean isOver;

    /** {@code bystanders} are the threads that were there before any test. */
    public Watchdog(Recorder recorder, long[] bystanders, long limitMillis, Runnable onLook, Runnable onHang) {
        super("hazmut watchdog");
        this.recorder = recorder;
        this.bystanders = Arrays.stream(bystanders).boxed().collect(Collectors.toSet());
        this.limitMillis = limitMillis;
        this.onLook = onLook;
        this.onHang = onHang;
        setDaemon(true);
    }

    public void end() {
        isOver = true;
    }

    @Override
    public void run() {
        while (!isOver && !hangs()) {
            onLook.run();
            try {
                Thread.sleep(MILLIS_BETWEEN_LOOKS);
            } catch (InterruptedException byTest) {
                // It only looks a little sooner.
            }
        }
        if (!isOver) {
            onHang.run();
        }
    }

    private boolean hangs() {
        Map<Long, long[]> before = rests;
        rests = new HashMap<>();
        boolean isDeadlocked = true;
        boolean isInLongWait = false;
        for (ThreadInfo thread : threads.dumpAllThreads(false, false)) {
            boolean isRunner = thread.getThreadName().equals(recorder.runner().getName());
            boolean isBystander = bystanders.contains(thread.getThreadId()) || thread.getThreadName().equals(getName());
            if (!isRunner && (isBystander || thread.getStackTrace().length == 0)) {
                continue;
            }
            long count = thread.getWaitedCount() + thread.getBlockedCount();
            long[] last = before.get(thread.getThreadId());
            long looks = last != null && last[0] == count && thread.getThreadState() != State.RUNNABLE ? last[1] + 1 : 0;
            rests.put(thread.getThreadId(), new long[] {count, looks});
            boolean isTimed = thread.getThreadState() == State.TIMED_WAITING;
            isDeadlocked &= !isTimed && looks >= LOOKS_AT_A_DEADLOCK;
            isInLongWait |= isTimed && looks >= LOOKS_AT_A_DEADLOCK && Origin.anyIsWatched(thread.getStackTrace());
        }
        lastLongWait = isInLongWait ? System.nanoTime() : lastLongWait;
        long taken = millisSince(recorder.lastEvent());
        return isDeadlocked && taken >= LOOKS_AT_A_DEADLOCK * MILLIS_BETWEEN_LOOKS
                || Math.min(taken, millisSince(lastLongWait)) > limitMillis
                || taken > limitMillis * FACTOR_FOR_WAITS;
    }

    private static long millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1_000_000;
    }
}
