package support;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ServiceLoader;

/** What tests reach without naming it. */
public final class Outside {
    public static double sum(String folder) throws IOException {
        double sum = 0;
        for (File file : new File(folder).listFiles()) {
            sum += Double.parseDouble(Files.readString(file.toPath()));
        }
        return sum;
    }

    public static double members(Class<?> service) {
        Class<?> type = ServiceLoader.load(service).iterator().next().getClass();
        return type.getMethods().length + type.getFields().length;
    }
}
