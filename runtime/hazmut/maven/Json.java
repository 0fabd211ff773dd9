package hazmut.maven;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes JSON, for which Maven gives its extensions no library. */
final class Json {
    private Json() {}

    /** Takes each key followed by its value. */
    static Map<String, Object> object(Object... fields) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int at = 0; at < fields.length; at += 2) {
            object.put((String) fields[at], fields[at + 1]);
        }
        return object;
    }

    static String write(Object value) {
        if (value instanceof Map) {
            return ((Map<?, ?>) value).entrySet().stream()
                    .map(field -> write(field.getKey()) + ":" + write(field.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof Collection) {
            return ((Collection<?>) value).stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
        }
        if (value == null || value instanceof Boolean || value instanceof Long) {
            return String.valueOf(value);
        }
        return value.toString().chars()
                .mapToObj(next -> next < ' ' || next == '"' || next == '\\'
                        ? String.format("\\u%04x", next)
                        : String.valueOf((char) next))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
