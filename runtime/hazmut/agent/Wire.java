package hazmut.agent;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Records as lines of tab-separated fields. The other side is src/build/wire.rs. */
public final class Wire {
    /** Opens each record, which tells it from whatever else reaches the same stream. */
    private static final String MARK = "hazmut:";

    private Wire() {}

    public static byte[] encode(Object... fields) {
        // The first line break ends any line that native code left open.
        StringBuilder line = new StringBuilder("\n" + MARK);
        for (Object field : fields) {
            String text = String.valueOf(field).replace("\\", "\\\\");
            line.append('\t');
            line.append(text.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r"));
        }
        return line.append('\n').toString().getBytes(StandardCharsets.UTF_8);
    }

    public static List<String> decode(String line) {
        List<String> fields = new ArrayList<>();
        for (String escaped : line.substring(MARK.length() + 1).split("\t", -1)) {
            StringBuilder field = new StringBuilder();
            for (int at = 0; at < escaped.length(); at++) {
                char next = escaped.charAt(at);
                if (next == '\\') {
                    next = "\\\t\n\r".charAt("\\tnr".indexOf(escaped.charAt(++at)));
                }
                field.append(next);
            }
            fields.add(field.toString());
        }
        return fields;
    }
}
