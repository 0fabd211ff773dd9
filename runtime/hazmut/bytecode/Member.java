package hazmut.bytecode;

/** A static field or a method, as some code names it. */
public final class Member {
    /** What the code does with it. */
    public enum Use {
        READ,
        WRITE,
        CALL
    }

    /** The class that the code names, which may only inherit the member. */
    public final String owner;

    public final String name;
    public final Use use;

    Member(String owner, String name, Use use) {
        this.owner = owner;
        this.name = name;
        this.use = use;
    }
}
