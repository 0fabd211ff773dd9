package hazmut.bytecode;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** The tables that follow a method's instructions, copied for instructions that start further on. */
final class CodeTables {
    private static final int SAME_WITH_ONE = 64;
    private static final int SAME_WITH_ONE_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;
    private static final int OBJECT = 7;
    private static final int UNINITIALISED = 8;

    private final ClassFile file;
    private final int shift;
    private int at;

    CodeTables(ClassFile file, int start, int shift) {
        this.file = file;
        this.shift = shift;
        at = start;
    }

    void writeTo(DataOutputStream out) throws IOException {
        for (int handlers = copy(out, 0); handlers > 0; handlers--) {
            copy(out, shift);
            copy(out, shift);
            copy(out, shift);
            copy(out, 0);
        }
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        DataOutputStream attributes = new DataOutputStream(kept);
        int count = 0;
        for (int left = next(); left > 0; left--) {
            int name = next();
            int end = at + 4 + file.bytes.getInt(at);
            at += 4;
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            if (copyAttribute(file.text(name), new DataOutputStream(body))) {
                attributes.writeShort(name);
                attributes.writeInt(body.size());
                body.writeTo(attributes);
                count++;
            }
            at = end;
        }
        out.writeShort(count);
        kept.writeTo(out);
    }

    /** Returns false for one that the JVM has no use for. What starts at offset 0 still does. */
    private boolean copyAttribute(String name, DataOutputStream out) throws IOException {
        switch (name) {
            case "LineNumberTable":
                for (int lines = copy(out, 0); lines > 0; lines--) {
                    copy(out, file.u2(at) == 0 ? 0 : shift);
                    copy(out, 0);
                }
                return true;
            case "LocalVariableTable":
            case "LocalVariableTypeTable":
                for (int variables = copy(out, 0); variables > 0; variables--) {
                    int from = copy(out, file.u2(at) == 0 ? 0 : shift);
                    copy(out, from == 0 ? shift : 0);
                    out.write(file.bytes.array(), at, 6);
                    at += 6;
                }
                return true;
            case "StackMapTable":
                int frames = copy(out, 0);
                for (int frame = 0; frame < frames; frame++) {
                    // Each but the first is placed by its distance from the one before.
                    copyFrame(out, frame == 0 ? shift : 0);
                }
                return true;
            default:
                return false;
        }
    }

    /** The short forms have little room for a distance, so they become the long ones. */
    private void copyFrame(DataOutputStream out, int further) throws IOException {
        int kind = file.u1(at++);
        if (kind < 2 * SAME_WITH_ONE) {
            int distance = kind % SAME_WITH_ONE;
            kind = kind < SAME_WITH_ONE ? SAME_EXTENDED : SAME_WITH_ONE_EXTENDED;
            out.write(kind);
            out.writeShort(distance + further);
        } else {
            out.write(kind);
            copy(out, further);
        }
        if (kind == FULL) {
            copyTypes(out, copy(out, 0));
            copyTypes(out, copy(out, 0));
        } else {
            copyTypes(out, kind == SAME_WITH_ONE_EXTENDED ? 1 : kind - SAME_EXTENDED);
        }
    }

    private void copyTypes(DataOutputStream out, int count) throws IOException {
        for (int left = count; left > 0; left--) {
            int tag = file.u1(at++);
            out.write(tag);
            if (tag == OBJECT || tag == UNINITIALISED) {
                copy(out, tag == OBJECT ? 0 : shift);
            }
        }
    }

    /** Copies two bytes, with something added to their value, and returns the old value. */
    private int copy(DataOutputStream out, int addend) throws IOException {
        int value = next();
        out.writeShort(value + addend);
        return value;
    }

    private int next() {
        at += 2;
        return file.u2(at - 2);
    }
}
