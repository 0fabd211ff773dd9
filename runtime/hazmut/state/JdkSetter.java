package hazmut.state;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The methods of one class of the JDK that change a setting: a line of runtime/jdk-setters.txt. */
final class JdkSetter {
    private static final List<JdkSetter> ALL = read();

    private final String key;
    final String className;
    final List<String> methods;

    private JdkSetter(String line) {
        String[] sides = line.split(": ");
        List<String> words = Arrays.asList(sides[1].split(" "));
        key = sides[0];
        className = words.get(0);
        methods = words.subList(1, words.size());
    }

    static List<JdkSetter> of(String key) {
        return ALL.stream().filter(setter -> setter.key.equals(key)).collect(Collectors.toList());
    }

    private static List<JdkSetter> read() {
        try (BufferedReader text = new BufferedReader(
                new InputStreamReader(ClassLoader.getSystemResourceAsStream("hazmut/jdk-setters.txt"), StandardCharsets.UTF_8))) {
            return text.lines().filter(line -> !line.isEmpty() && !line.startsWith("#")).map(JdkSetter::new).collect(Collectors.toList());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
