package mazeviz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Writes one run's journal. The format is told in tracing/journal.py. */
final class Journal {
    static final int ZERO = 2 << 28, TEXTS = 3 << 28, OBJECTS = 5 << 28, LARGEST = (1 << 28) - 1;
    static final int CALL = 0, RETURN = 1, RAISE = 2, LOCAL = 5, OBJECT = 6, SCOPE = 7;
    static final int PUT = 8, INSERT = 9, REMOVE = 10, PRINT = 12, BEGIN = 13, KINDS = 32;
    static final int LIST = 0, SET = 2, MAP = 3, RECORD = 4, CHARACTERS = 5;
    static final int STDOUT = 0, STDERR = 1, TYPED = 2, LINES_A_SOURCE = 1 << 20;

    private static final int CHUNK = 32 * 1024, MOST_TEXTS_REMEMBERED = 100_000;
    private static final FileOutputStream PIPE = new FileOutputStream(FileDescriptor.out);

    private ByteBuffer chunks = buffer(2 * CHUNK), words = buffer(2 * CHUNK);
    private final Map<String, Integer> numbers = new HashMap<>();
    private int texts;

    /** The number of a text, which is sent if it is new. */
    int text(String text) {
        Integer number = numbers.get(text);
        if (number == null) {
            if (numbers.size() > MOST_TEXTS_REMEMBERED) numbers.clear();
            numbers.put(text, number = texts++);
            chunk('T', text.getBytes(UTF_8));
        }
        return number;
    }

    void word(int word) {
        makeRoom(1);
        words.putInt(word);
    }

    void record(int kind, int operand, int... values) {
        makeRoom(1 + values.length);
        words.putInt(operand * KINDS + kind);
        for (int value : values) words.putInt(value);
    }

    /** Sends a chunk at once, after all that came before it. */
    void send(char tag, String content) {
        flush();
        chunk(tag, content.getBytes(UTF_8));
        flush();
    }

    void flush() {
        if (words.position() > 0) chunk('W', Arrays.copyOf(words.array(), words.position()));
        try {
            PIPE.write(chunks.array(), 0, chunks.position());
        } catch (IOException nobodyIsReading) {
            Runtime.getRuntime().halt(0);
        }
        words.clear();
        chunks.clear();
    }

    private void makeRoom(int count) {
        if (words.position() + chunks.position() > CHUNK) flush();
        words = withRoom(words, count * Integer.BYTES);
    }

    private void chunk(char tag, byte[] content) {
        chunks = withRoom(chunks, 1 + Integer.BYTES + content.length);
        chunks.put((byte) tag).putInt(content.length).put(content);
    }

    private static ByteBuffer withRoom(ByteBuffer old, int bytes) {
        return old.remaining() >= bytes ? old : buffer(2 * old.capacity() + bytes).put(old.flip());
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
