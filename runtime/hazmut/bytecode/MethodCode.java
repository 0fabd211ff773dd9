package hazmut.bytecode;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * The code of one method. Calls of hooks go before its first instruction or before its last, so no
 * jump changes, and only the tables that hold offsets have to.
 */
public final class MethodCode {
    private static final int NOP = 0x00;
    private static final int ACONST_NULL = 0x01;
    private static final int LDC_W = 0x13;
    private static final int ALOAD = 0x19;
    private static final int IINC = 0x84;
    private static final int TABLESWITCH = 0xAA;
    private static final int LOOKUPSWITCH = 0xAB;
    private static final int RETURN = 0xB1;
    private static final int GETSTATIC = 0xB2;
    private static final int PUTSTATIC = 0xB3;
    private static final int INVOKEVIRTUAL = 0xB6;
    private static final int INVOKESTATIC = 0xB8;
    private static final int INVOKEDYNAMIC = 0xBA;
    private static final int WIDE = 0xC4;

    /** The length of each instruction, by its opcode, sixteen to a line. 0 if it varies. */
    private static final String LENGTHS = ""
            + "1111111111111111" + "2323322222111111" + "1111111111111111" + "1111112222211111"
            + "1111111111111111" + "1111111111111111" + "1111111111111111" + "1111111111111111"
            + "1111311111111111" + "1111111113333333" + "3333333332001111" + "1133333335532311"
            + "3311043355";

    private static final int LONGEST_CODE = 0xFFFF;
    private static final int STACK_OF_A_CALL = 4;

    public final int access;
    public final String name;
    public final String descriptor;

    /** Where its Code attribute lies in the file. */
    final int start;

    private final ClassFile file;
    private final int code;
    private final int length;
    private final ByteArrayOutputStream atEntry = new ByteArrayOutputStream(0);
    private final ByteArrayOutputStream atExit = new ByteArrayOutputStream(0);

    MethodCode(ClassFile file, int access, String name, String descriptor, int start) {
        this.file = file;
        this.access = access;
        this.name = name;
        this.descriptor = descriptor;
        this.start = start;
        length = file.bytes.getInt(start + 10);
        code = start + 14;
    }

    /** The static fields that it reads or writes, and the methods that it may call. */
    public List<Member> members() throws IOException {
        List<Member> members = new ArrayList<>();
        boolean hasHandles = false;
        for (int at = 0; at < length; at = next(at)) {
            int opcode = file.u1(code + at);
            if (opcode == GETSTATIC || opcode == PUTSTATIC) {
                members.add(file.member(file.u2(code + at + 1), opcode == GETSTATIC ? Member.Use.READ : Member.Use.WRITE));
            } else if (opcode >= INVOKEVIRTUAL && opcode < INVOKEDYNAMIC) {
                members.add(file.member(file.u2(code + at + 1), Member.Use.CALL));
            }
            hasHandles |= opcode == INVOKEDYNAMIC;
        }
        if (hasHandles) {
            members.addAll(file.handles());
        }
        return members;
    }

    /** Whether it returns nothing, and only by its last instruction. */
    public boolean hasOneExit() {
        int at = 0;
        while (at < length && file.u1(code + at) != RETURN) {
            at = next(at);
        }
        return at == length - 1;
    }

    public void callAtEntry(int hook) throws IOException {
        writeCall(atEntry, hook, -1, -1, -1);
    }

    /** Only if it {@link #hasOneExit}. */
    public void callAtExit(int hook) throws IOException {
        writeCall(atExit, hook, -1, -1, -1);
    }

    /** Hands the hook the method's object, unless that is being made, and the first two arguments that are objects. */
    public void callWithArguments(int hook) throws IOException {
        int[] objects = {-1, -1};
        int found = 0;
        int slot = Modifier.isStatic(access) ? 0 : 1;
        int self = slot == 0 || name.equals("<init>") ? -1 : 0;
        for (int at = 1; descriptor.charAt(at) != ')' && found < objects.length; at++) {
            char kind = descriptor.charAt(at);
            while (descriptor.charAt(at) == '[') {
                at++;
            }
            at = descriptor.charAt(at) == 'L' ? descriptor.indexOf(';', at) : at;
            if (kind == 'L' || kind == '[') {
                objects[found++] = slot;
            }
            slot += kind == 'J' || kind == 'D' ? 2 : 1;
        }
        writeCall(atEntry, hook, self, objects[0], objects[1]);
    }

    /** A slot of -1 stands for null. */
    private void writeCall(ByteArrayOutputStream target, int hook, int... slots) throws IOException {
        DataOutputStream out = new DataOutputStream(target);
        for (int slot : slots) {
            out.write(slot < 0 ? new byte[] {ACONST_NULL} : new byte[] {ALOAD, (byte) slot});
        }
        out.write(LDC_W);
        out.writeShort(file.addInteger(hook));
        out.write(INVOKESTATIC);
        out.writeShort(file.hookMethod());
        // A switch is padded to a multiple of four bytes from the start.
        while (target.size() % 4 != 0) {
            out.write(NOP);
        }
    }

    private int next(int at) {
        int opcode = file.u1(code + at);
        int aligned = (at + 4) & ~3;
        switch (opcode) {
            case TABLESWITCH:
                return aligned + 12 + 4 * (file.bytes.getInt(code + aligned + 8) - file.bytes.getInt(code + aligned + 4) + 1);
            case LOOKUPSWITCH:
                return aligned + 8 + 8 * file.bytes.getInt(code + aligned + 4);
            case WIDE:
                return at + (file.u1(code + at + 1) == IINC ? 6 : 4);
            default:
                return at + LENGTHS.charAt(opcode) - '0';
        }
    }

    boolean isChanged() {
        return atEntry.size() + atExit.size() > 0;
    }

    int end() {
        return start + 6 + file.bytes.getInt(start + 2);
    }

    void writeTo(DataOutputStream target) throws IOException {
        int newLength = length + atEntry.size() + atExit.size();
        if (newLength > LONGEST_CODE) {
            throw new IOException(name + " has no room for a call");
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(body);
        out.writeShort(file.u2(start + 6) + STACK_OF_A_CALL);
        out.writeShort(file.u2(start + 8));
        out.writeInt(newLength);
        int last = atExit.size() > 0 ? length - 1 : length;
        atEntry.writeTo(out);
        out.write(file.bytes.array(), code, last);
        atExit.writeTo(out);
        out.write(file.bytes.array(), code + last, length - last);
        new CodeTables(file, code + length, atEntry.size()).writeTo(out);
        target.writeShort(file.u2(start));
        target.writeInt(body.size());
        body.writeTo(target);
    }
}
