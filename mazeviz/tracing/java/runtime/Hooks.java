package mazeviz;

/** All that a rewritten program calls. See rewriter.py for where each call is put. */
public final class Hooks {
    static Run run;

    /** Where in an object a change can be, going by the name of the method that makes it. */
    public enum Where {
        APPEND, ADD, CUT, AT_KEY, AT_TOP, AT_FRONT, ANYWHERE, THROUGH_VIEW;

        /** Whether it makes a list only longer, or only shorter, at its end. */
        boolean onlyOneWay() {
            return this == APPEND || this == ADD || this == CUT;
        }
    }

    /** A key that was an int: list.remove(1) takes it as an index, unlike an Integer. */
    static final class Index {
        final int value;

        Index(int value) {
            this.value = value;
        }
    }

    /** A thread that is made to get a larger stack runs on ours, which is large already. */
    public static class DeepThread extends Thread {
        public DeepThread(ThreadGroup group, Runnable task, String name, long stackSize) {
            super(group, task, name);
        }

        @Override
        public void start() {
            Hooks.run.deepest = Worker.MOST_DEPTH;
            run();
        }
    }

    public interface Expression { Object evaluate() throws Throwable; }
    public interface Action { void perform() throws Throwable; }

    public static Object given(String name) { return run.given.get(name); }
    public static Object value(Expression call) throws Throwable { return call.evaluate(); }
    public static Object value(Action call) throws Throwable { call.perform(); return null; }

    public static void enter(int function, boolean hasThis, Object[] arguments) {
        run.enter(function, hasThis ? arguments[0] : null, arguments);
    }

    public static void enterQuietly(Object self) { run.enter(0, self, null); }
    public static void raise(Throwable error) { run.raise(error); }
    public static void leave() { run.leave(false, null); }
    public static void leave(Object result) { run.leave(true, result); }

    public static void line(int place) { run.line(place, false, true); }
    public static boolean again(int place) { run.line(place, true, true); return true; }
    public static boolean goOn(int place) { run.line(place, false, false); return true; }

    public static boolean test(int head) { if (run.recording) run.test(head, false); return true; }
    public static boolean matched(int head) { if (run.recording) run.test(head, true); return true; }

    public static void statics(Class<?> type) { if (run.recording) run.statics(type); }

    public static Void fields() {
        if (run.recording) run.fields();
        return null;
    }

    public static Void local(String name, Object value) {
        if (run.recording) run.local(name, value);
        return null;
    }

    public static void exit(int status) {
        String message = "It called System.exit(" + status + ")";
        if (status != 0 || run.isCall) throw run.stop("crashed", message);
        run.finish(null);
        throw new Run.Stop();
    }

    /** A pause for the viewer's sake is skipped, since the player has a speed of its own. */
    public static void sleep(long milliseconds) throws InterruptedException {
        if (Thread.activeCount() > 1) Thread.sleep(milliseconds);
    }

    public static void sleep(java.time.Duration time) throws InterruptedException {
        sleep(time.toMillis());
    }

    // The rest give back their first argument, with its type, so they fit into any expression.

    public static <T> T on(T object, Where where) {
        if (run.recording) run.mark(object, where);
        return object;
    }

    public static int index(int index) {
        key(new Index(index));
        return index;
    }

    public static <T> T key(T key) { if (run.recording) run.key(key); return key; }
    public static int key(int key) { return index(key); }
    public static long key(long key) { return key((Long) key); }
    public static short key(short key) { return key((Short) key); }
    public static byte key(byte key) { return key((Byte) key); }
    public static char key(char key) { return key((Character) key); }
    public static float key(float key) { return key((Float) key); }
    public static double key(double key) { return key((Double) key); }
    public static boolean key(boolean key) { return key((Boolean) key); }

    public static <T> T unless(T value, int head) {
        if (run.recording) run.unless(head);
        return value;
    }

    public static <T> T operand(T value, String name) { local(name, value); return value; }
    public static int operand(int value, String name) { local(name, value); return value; }
    public static long operand(long value, String name) { local(name, value); return value; }
    public static short operand(short value, String name) { local(name, value); return value; }
    public static byte operand(byte value, String name) { local(name, value); return value; }
    public static char operand(char value, String name) { local(name, value); return value; }
    public static float operand(float value, String name) { local(name, value); return value; }
    public static double operand(double value, String name) { local(name, value); return value; }
    public static boolean operand(boolean value, String name) { local(name, value); return value; }

    public static <T> T then(T value, Void hook) { return value; }
    public static int then(int value, Void hook) { return value; }
    public static long then(long value, Void hook) { return value; }
    public static short then(short value, Void hook) { return value; }
    public static byte then(byte value, Void hook) { return value; }
    public static char then(char value, Void hook) { return value; }
    public static float then(float value, Void hook) { return value; }
    public static double then(double value, Void hook) { return value; }
    public static boolean then(boolean value, Void hook) { return value; }
}
