package hazmut.agent;

import hazmut.runtime.Hazmut;
import java.util.Arrays;

/** Reads the counts in {@link Hazmut} without writing them, so that no thread's hit is lost. */
public final class Hits {
    private final int[][] seen = new int[Hazmut.HITS.length][];

    /** What was reached since the last call, as {@code number:count} with spaces between. */
    public String take() {
        StringBuilder taken = new StringBuilder();
        synchronized (Hazmut.HITS) {
            for (int index = 0; index < seen.length && Hazmut.HITS[index] != null; index++) {
                if (!Arrays.equals(Hazmut.HITS[index], seen[index])) {
                    takePage(index, taken);
                }
            }
        }
        return taken.toString();
    }

    private void takePage(int index, StringBuilder taken) {
        int[] now = Hazmut.HITS[index].clone();
        int[] before = seen[index] == null ? new int[now.length] : seen[index];
        for (int at = 0; at < now.length; at++) {
            if (now[at] != before[at]) {
                int count = Math.max(1, now[at] - before[at]);
                taken.append(index * Hazmut.PAGE_SIZE + at).append(':').append(count).append(' ');
            }
        }
        seen[index] = now;
    }
}
