package mazeviz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** The program's standard streams. The real ones belong to mazeviz. */
final class Console {
    static void connect(Run run, byte[] input, boolean mayAsk) {
        System.setOut(new PrintStream(new Output(run, Journal.STDOUT), true, UTF_8));
        System.setErr(new PrintStream(new Output(run, Journal.STDERR), true, UTF_8));
        System.setIn(new Input(run, input, mayAsk));
    }

    private static final class Output extends OutputStream {
        private final Run run;
        private final int stream;
        private final CharsetDecoder decoder = UTF_8.newDecoder();
        private ByteBuffer unfinished = ByteBuffer.allocate(0); // the first bytes of a character

        Output(Run run, int stream) {
            this.run = run;
            this.stream = stream;
            decoder.onMalformedInput(CodingErrorAction.REPLACE);
        }

        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        public void write(byte[] bytes, int start, int count) {
            ByteBuffer all = ByteBuffer.allocate(unfinished.remaining() + count);
            unfinished = all.put(unfinished).put(bytes, start, count).flip();
            CharBuffer text = CharBuffer.allocate(all.remaining());
            decoder.decode(all, text, false);
            run.print(stream, text.flip().toString());
        }
    }

    private static final class Input extends InputStream {
        private final Run run;
        private final Output echo;
        private ByteArrayInputStream typed;
        private boolean mayAsk;

        Input(Run run, byte[] input, boolean mayAsk) {
            this.run = run;
            this.mayAsk = mayAsk;
            typed = new ByteArrayInputStream(input);
            echo = new Output(run, Journal.TYPED);
        }

        public int available() {
            return typed.available();
        }

        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        public int read(byte[] bytes, int start, int most) throws IOException {
            if (typed.available() == 0 && mayAsk && most > 0) ask();
            int count = typed.read(bytes, start, most);
            if (count > 0) echo.write(bytes, start, count);
            return count;
        }

        private void ask() throws IOException {
            synchronized (run) {
                if (run.ended) throw new Run.Stop();
                run.flush();
                run.journal.send('A', "");
            }
            int length = Integer.reverseBytes(Worker.REQUESTS.readInt()); // it is little-endian
            byte[] answer = Worker.REQUESTS.readNBytes(length);
            typed = new ByteArrayInputStream(answer);
            mayAsk = answer.length > 0;
        }
    }
}
