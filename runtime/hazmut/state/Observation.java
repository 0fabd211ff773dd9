package hazmut.state;

/** All that was seen in one stretch of time. */
public final class Observation {
    /** What was reached, as {@code number:count} with spaces between, outside static initialisers and inside. */
    public final String hits;

    public final String hitsInInitialisers;
    public final Access access;

    Observation(String hits, String hitsInInitialisers, Access access) {
        this.hits = hits;
        this.hitsInInitialisers = hitsInInitialisers;
        this.access = access;
    }
}
