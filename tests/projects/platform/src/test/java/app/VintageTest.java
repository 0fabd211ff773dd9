package app;

public class VintageTest {
    @org.junit.Test public void reports() { Cases.report(); }
}
