package hazmut.bytecode;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A class file, read as far as it takes to add calls to its methods. No bytecode library serves:
 * this runs beside the project's own version of any, on class files newer than itself.
 */
public final class ClassFile {
    private static final int UTF8 = 1;
    private static final int INTEGER = 3;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final int METHOD_HANDLE = 15;
    private static final int MOST_CONSTANTS = 0xFFFF;

    /** The bytes that follow the tag of each kind of constant. */
    private static final int[] CONSTANT_SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** The methods that have code. */
    public final List<MethodCode> methods = new ArrayList<>();

    /** The names of the methods that a subclass can override or implement. */
    public final List<String> virtualMethods = new ArrayList<>();

    final ByteBuffer bytes;

    /** Where each constant's tag lies. */
    private final int[] constants;

    private final String[] texts;
    private final int endOfConstants;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private final DataOutputStream adder = new DataOutputStream(added);
    private int constantCount;
    private int hookMethod;

    public ClassFile(byte[] file) throws IOException {
        bytes = ByteBuffer.wrap(file);
        constantCount = u2(8);
        constants = new int[constantCount];
        texts = new String[constantCount];
        int at = 10;
        for (int index = 1; index < constantCount; index++) {
            int tag = file[at];
            constants[index] = at;
            at += 1 + CONSTANT_SIZES[tag] + (tag == UTF8 ? u2(at + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        endOfConstants = at;
        int fields = at + 8 + 2 * u2(at + 6);
        readMembers(readMembers(fields));
    }

    /** Returns where the fields or methods end. */
    private int readMembers(int start) throws IOException {
        int at = start + 2;
        for (int members = u2(start); members > 0; members--) {
            int member = at;
            at += 8;
            if ((u2(member) & (Modifier.PRIVATE | Modifier.STATIC)) == 0 && text(u2(member + 4)).startsWith("(")) {
                virtualMethods.add(text(u2(member + 2)));
            }
            for (int attributes = u2(member + 6); attributes > 0; attributes--) {
                if (text(u2(at)).equals("Code")) {
                    methods.add(new MethodCode(this, u2(member), text(u2(member + 2)), text(u2(member + 4)), at));
                }
                at += 6 + bytes.getInt(at + 2);
            }
        }
        return at;
    }

    /** In the JVM's form, with slashes, as all names of classes here are. */
    public String superclass() throws IOException {
        int index = u2(endOfConstants + 4);
        return index == 0 ? "" : className(index);
    }

    /** What its lambdas and method references lead to. */
    List<Member> handles() throws IOException {
        List<Member> members = new ArrayList<>();
        for (int index = 1; index < constants.length; index++) {
            if (hasTag(index, METHOD_HANDLE)) {
                members.add(member(u2(constants[index] + 2), Member.Use.CALL));
            }
        }
        return members;
    }

    Member member(int index, Member.Use use) throws IOException {
        int nameAndType = constants[u2(constants[index] + 3)];
        return new Member(className(u2(constants[index] + 1)), text(u2(nameAndType + 1)), use);
    }

    /** Null if no method got a call. */
    public byte[] toBytes() throws IOException {
        if (hookMethod == 0) {
            return null;
        }
        byte[] file = bytes.array();
        ByteArrayOutputStream result = new ByteArrayOutputStream(file.length + 1024);
        DataOutputStream out = new DataOutputStream(result);
        out.write(file, 0, 8);
        out.writeShort(constantCount);
        out.write(file, 10, endOfConstants - 10);
        added.writeTo(out);
        int copied = endOfConstants;
        for (MethodCode method : methods) {
            if (method.isChanged()) {
                out.write(file, copied, method.start - copied);
                method.writeTo(out);
                copied = method.end();
            }
        }
        out.write(file, copied, file.length - copied);
        return result.toByteArray();
    }

    /** The constant for {@code Hooks.call}. */
    int hookMethod() throws IOException {
        if (hookMethod == 0) {
            int owner = add(CLASS, addText("java/hazmut/Hooks"));
            String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;I)V";
            hookMethod = add(METHOD, owner, add(NAME_AND_TYPE, addText("call"), addText(descriptor)));
        }
        return hookMethod;
    }

    int addInteger(int value) throws IOException {
        return add(INTEGER, value >>> 16, value);
    }

    private int addText(String text) throws IOException {
        int index = add(UTF8);
        adder.writeUTF(text);
        return index;
    }

    private int add(int tag, int... shorts) throws IOException {
        if (constantCount == MOST_CONSTANTS) {
            throw new IOException("the class has no room for another constant");
        }
        adder.write(tag);
        for (int value : shorts) {
            adder.writeShort(value);
        }
        return constantCount++;
    }

    private boolean hasTag(int index, int tag) {
        return constants[index] != 0 && bytes.get(constants[index]) == tag;
    }

    private String className(int index) throws IOException {
        return text(u2(constants[index] + 1));
    }

    String text(int index) throws IOException {
        if (texts[index] == null) {
            int at = constants[index] + 1;
            texts[index] = new DataInputStream(new ByteArrayInputStream(bytes.array(), at, u2(at) + 2)).readUTF();
        }
        return texts[index];
    }

    int u1(int at) {
        return bytes.get(at) & 0xFF;
    }

    int u2(int at) {
        return bytes.getChar(at);
    }
}
