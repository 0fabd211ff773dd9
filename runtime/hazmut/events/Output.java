package hazmut.events;

/** Where records go: to hazmut's end of a pipe, or into a file that it reads afterwards. */
public interface Output {
    void send(Object... fields);
}
