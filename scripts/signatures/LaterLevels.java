// Prints the public API that came after the last level for which there are Animal Sniffer signatures.

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Takes the table that ApiLevels printed; NativeScript's typings with `@since` tags; its typings of the newest level,
 * which say what is public; and the archives that hold the classes. Prints further lines for that table.
 */
public final class LaterLevels {
    private static final int FIRST = 35;
    /** Also the level of what has no tag, since rounding up is the safe side. */
    private static final int NEWEST = 37;

    private static final Pattern SINCE = Pattern.compile("@since (\\d+)");
    private static final Pattern CLASS = Pattern.compile("public static class: java\\.lang\\.Class<([\\w.]+)");
    private static final Pattern MEMBER = Pattern.compile("public (?:static |abstract )*(\\w+)(?:\\((.*)\\))?[:;]");

    private final Set<String> earlier = new HashSet<>();
    private final List<ZipFile> archives = new ArrayList<>();

    public static void main(String[] arguments) throws IOException {
        LaterLevels table = new LaterLevels();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            table.earlier.add(line.substring(line.indexOf(' ') + 1));
        }
        for (int index = 3; index < arguments.length; index++) {
            table.archives.add(new ZipFile(arguments[index]));
        }
        Map<String, Map<String, Integer>> tagged = readTypings(Path.of(arguments[1]));
        try (PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8)) {
            for (var entry : readTypings(Path.of(arguments[2])).entrySet()) {
                table.print(out, entry.getKey(), entry.getValue().keySet(), tagged.getOrDefault(entry.getKey(), Map.of()));
            }
        }
    }

    /** For each class, the tag of each `field` and `method(type,type)`, or 0. That of the class itself is under "". */
    private static Map<String, Map<String, Integer>> readTypings(Path file) throws IOException {
        Map<String, Map<String, Integer>> classes = new TreeMap<>();
        Map<String, Integer> members = new TreeMap<>();
        int tag = 0;
        for (String line : Files.readAllLines(file)) {
            Matcher since = SINCE.matcher(line);
            Matcher start = CLASS.matcher(line);
            Matcher member = MEMBER.matcher(line);
            if (since.find()) {
                tag = Integer.parseInt(since.group(1));
            } else if (start.find()) {
                members = classes.computeIfAbsent(start.group(1), name -> new TreeMap<>());
                members.put("", tag);
                tag = 0;
            } else if (member.find()) {
                String name = member.group(1).equals("constructor") ? "<init>" : member.group(1);
                members.put(member.group(2) == null ? name : name + "(" + types(member.group(2)) + ")", tag);
                tag = 0;
            }
        }
        return classes;
    }

    /** A list of parameters without their names, comments and type arguments. */
    private static String types(String parameters) {
        String text = parameters.replaceAll("/\\*.*?\\*/", "");
        while (text.matches(".*<[^<>]*>.*")) {
            text = text.replaceAll("<[^<>]*>", "");
        }
        return text.replaceAll("\\w+: ", "").replace(" ", "");
    }

    private void print(PrintWriter out, String name, Set<String> members, Map<String, Integer> tags) throws IOException {
        ClassReader reader = read(name.replaceAll("\\.(?=[a-z]\\w*\\.)", "/").replaceFirst("\\.", "/").replace('.', '$'));
        if (reader == null) {
            return;
        }
        int classLevel = tags.getOrDefault("", 0) >= FIRST ? tags.get("") : NEWEST;
        boolean isNew = !earlier.contains(name);
        if (isNew) {
            out.println(classLevel + " " + name);
        }
        Set<String> lineage = isNew ? Set.of() : lineage(reader);
        for (String compiled : membersOf(reader)) {
            if (lineage.stream().anyMatch(owner -> earlier.contains(owner + " " + compiled))) {
                continue;
            }
            members.stream().filter(member -> matches(member, compiled)).findFirst().ifPresent(member -> {
                int tag = tags.getOrDefault(member, 0);
                out.println((tag >= FIRST ? tag : classLevel) + " " + name + " " + compiled);
            });
        }
    }

    private ClassReader read(String binaryName) throws IOException {
        for (ZipFile archive : archives) {
            ZipEntry entry = archive.getEntry((archive.getName().endsWith(".jmod") ? "classes/" : "") + binaryName + ".class");
            if (entry != null) {
                return new ClassReader(archive.getInputStream(entry));
            }
        }
        return null;
    }

    /** The source names of a class and of its supertypes. */
    private Set<String> lineage(ClassReader reader) throws IOException {
        Set<String> names = new HashSet<>(Set.of(reader.getClassName().replace('/', '.').replace('$', '.')));
        List<String> supertypes = new ArrayList<>(List.of(reader.getInterfaces()));
        supertypes.add(reader.getSuperName());
        for (String supertype : supertypes) {
            ClassReader parent = supertype == null ? null : read(supertype);
            if (parent != null) {
                names.addAll(lineage(parent));
            }
        }
        return names;
    }

    /** Each field by its name, and each method by its name and descriptor. */
    private static List<String> membersOf(ClassReader reader) {
        List<String> members = new ArrayList<>();
        reader.accept(new ClassVisitor(Opcodes.ASM9) {
            @Override
            public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
                members.add(name);
                return null;
            }

            @Override
            public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
                members.add(name + descriptor);
                return null;
            }
        }, ClassReader.SKIP_CODE);
        return members;
    }

    private static boolean matches(String typed, String compiled) {
        int bracket = compiled.indexOf('(');
        if (bracket < 0 || !typed.startsWith(compiled.substring(0, bracket + 1))) {
            return typed.equals(compiled);
        }
        String list = typed.substring(bracket + 1, typed.length() - 1);
        String[] written = list.isEmpty() ? new String[0] : list.split(",");
        Type[] actual = Type.getArgumentTypes(compiled.substring(bracket));
        boolean isSame = written.length == actual.length;
        for (int index = 0; isSame && index < actual.length; index++) {
            isSame = isTypedAs(written[index], actual[index]);
        }
        return isSame;
    }

    private static boolean isTypedAs(String written, Type actual) {
        return switch (actual.getSort()) {
            case Type.BOOLEAN -> written.equals("boolean");
            case Type.CHAR -> written.equals("string");
            case Type.ARRAY -> written.equals("androidNative.Array");
            // A name without a package is `any`, `string` or a type variable.
            case Type.OBJECT -> written.contains(".")
                    ? written.equals(actual.getClassName().replace('$', '.'))
                    : !written.equals("number") && !written.equals("boolean");
            default -> written.equals("number");
        };
    }
}
