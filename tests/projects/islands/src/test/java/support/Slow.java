package support;

/** The category, tag or group that the build excludes. */
public interface Slow {}
