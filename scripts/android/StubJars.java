import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the two jars of an SDK platform, in which every method throws, as in the real ones.
 *
 * <p>Arguments: the platform's folder, Robolectric's android-all jar, Animal Sniffer's signature of
 * the public API at that level, and the jars of a Java 8.
 */
public final class StubJars {
    /** The part of Java's library that Android has too. */
    private static final Pattern CORE = Pattern.compile(
            "(java/(io|lang|math|net|nio|security|sql|text|time|util)|javax/(crypto|net|security|sql)"
                    + "|javax/xml/(datatype|namespace|parsers|transform|validation|xpath)"
                    + "|org/w3c/dom|org/xml/sax)/.*\\.class");

    /** Public classes extend internal ones, so a compiler needs both. aapt2 needs the resources. */
    private static final Pattern FRAMEWORK = Pattern.compile(
            "(android|com/android/internal|dalvik|javax/microedition|org/(apache/http|json|xmlpull))/.*\\.class"
                    + "|AndroidManifest\\.xml|resources\\.arsc");

    /** The members of each public class, by its internal name. */
    private static final Map<String, Set<String>> PUBLIC_API = new HashMap<>();

    private StubJars() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        try (var signature = new ObjectInputStream(new GZIPInputStream(Files.newInputStream(Path.of(arguments[2]))))) {
            while (signature.readObject() instanceof Clazz type) {
                PUBLIC_API.put(type.getName(), type.getSignatures());
            }
        }
        Path platform = Path.of(arguments[0]);
        Map<String, byte[]> files = new TreeMap<>();
        for (int at = 3; at < arguments.length; at++) {
            read(arguments[at], CORE, files);
        }
        // Android has this one class of a later Java, and Dagger's generated code names it.
        String generated = "javax/annotation/processing/Generated.class";
        files.put(generated, stub(ClassLoader.getSystemResourceAsStream(generated).readAllBytes()));
        write(platform.resolve("core-for-system-modules.jar"), files);
        read(arguments[1], FRAMEWORK, files);
        write(platform.resolve("android.jar"), files);
    }

    private static void read(String jar, Pattern wanted, Map<String, byte[]> files) throws IOException {
        try (ZipFile archive = new ZipFile(jar)) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                String name = entry.getName();
                if (wanted.matcher(name).matches()) {
                    byte[] bytes = archive.getInputStream(entry).readAllBytes();
                    files.putIfAbsent(name, name.endsWith(".class") ? stub(bytes) : bytes);
                }
            }
        }
    }

    /** Nothing is compressed: aapt2 maps the resource table, and the rest is quicker so. */
    private static void write(Path jar, Map<String, byte[]> files) throws IOException {
        try (ZipOutputStream archive = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            archive.setMethod(ZipOutputStream.STORED);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                CRC32 checksum = new CRC32();
                checksum.update(file.getValue());
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setSize(file.getValue().length);
                entry.setCrc(checksum.getValue());
                archive.putNextEntry(entry);
                archive.write(file.getValue());
            }
        }
    }

    private static byte[] stub(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        type.version = Opcodes.V1_8;
        type.nestHostClass = null;
        type.nestMembers = null;
        type.permittedSubclasses = null;
        boolean isEnum = has(type.access, Opcodes.ACC_ENUM);
        String parentConstructor = parentConstructor(type);
        if (!isEnum) {
            type.fields.removeIf(field -> has(field.access, Opcodes.ACC_PRIVATE));
            type.methods.removeIf(method -> method.name.equals("<clinit>")
                    || has(method.access, Opcodes.ACC_PRIVATE) && !method.name.equals("<init>"));
        }
        if (!isEnum && type.name.startsWith("android/") && PUBLIC_API.containsKey(type.name)) {
            removeHidden(type);
        }
        for (MethodNode method : type.methods) {
            boolean hasCode = method.instructions.size() > 0;
            if (hasCode && !(isEnum && providesConstants(method))) {
                replaceCode(method, type, parentConstructor);
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** Apps declare hidden callbacks with no `override`, which Kotlin refuses if it can see them. */
    private static void removeHidden(ClassNode type) {
        Set<String> members = PUBLIC_API.get(type.name);
        type.methods.removeIf(method -> !method.name.equals("<init>")
                && !has(method.access, Opcodes.ACC_BRIDGE)
                && !members.contains(method.name + method.desc));
        for (String parent : List.copyOf(type.interfaces)) {
            if (!PUBLIC_API.containsKey(parent)) {
                type.interfaces.remove(parent);
                type.signature = type.signature == null ? null : type.signature.replace(";L" + parent + ";", ";");
            }
        }
    }

    /** The descriptor of a constructor of the superclass that this class is known to call. */
    private static String parentConstructor(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (method.name.equals("<init>")
                        && instruction instanceof MethodInsnNode call
                        && call.name.equals("<init>")
                        && call.owner.equals(type.superName)) {
                    return call.desc;
                }
            }
        }
        return "()V";
    }

    /** Enums keep their constants. Code that branches cannot stay, since its frames are gone. */
    private static boolean providesConstants(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof JumpInsnNode) {
                return false;
            }
        }
        return method.name.matches("<clinit>|\\$?values|valueOf") && method.tryCatchBlocks.isEmpty();
    }

    private static void replaceCode(MethodNode method, ClassNode type, String parentConstructor) {
        method.instructions.clear();
        method.tryCatchBlocks.clear();
        method.localVariables = null;
        method.visibleLocalVariableAnnotations = null;
        method.invisibleLocalVariableAnnotations = null;
        if (method.name.equals("<init>") && type.superName != null) {
            method.visitVarInsn(Opcodes.ALOAD, 0);
            if (type.superName.equals("java/lang/Enum")) {
                method.visitVarInsn(Opcodes.ALOAD, 1);
                method.visitVarInsn(Opcodes.ILOAD, 2);
            } else {
                for (Type parameter : Type.getArgumentTypes(parentConstructor)) {
                    method.visitInsn(zero(parameter));
                }
            }
            method.visitMethodInsn(Opcodes.INVOKESPECIAL, type.superName, "<init>", parentConstructor, false);
            if (has(type.access, Opcodes.ACC_ENUM)) {
                method.visitInsn(Opcodes.RETURN);
                return;
            }
        }
        String exception = "java/lang/RuntimeException";
        method.visitTypeInsn(Opcodes.NEW, exception);
        method.visitInsn(Opcodes.DUP);
        method.visitLdcInsn("Stub!");
        method.visitMethodInsn(Opcodes.INVOKESPECIAL, exception, "<init>", "(Ljava/lang/String;)V", false);
        method.visitInsn(Opcodes.ATHROW);
    }

    private static int zero(Type type) {
        return switch (type.getSort()) {
            case Type.ARRAY, Type.OBJECT -> Opcodes.ACONST_NULL;
            case Type.DOUBLE -> Opcodes.DCONST_0;
            case Type.FLOAT -> Opcodes.FCONST_0;
            case Type.LONG -> Opcodes.LCONST_0;
            default -> Opcodes.ICONST_0;
        };
    }

    private static boolean has(int access, int flag) {
        return (access & flag) != 0;
    }
}
