package mazeviz;

import static mazeviz.Journal.*;

import java.util.*;
import mazeviz.Hooks.Where;

/** One run of the program: its open calls, its limits, and how it ended. */
final class Run {
    private static final int RECENT_MARKS = 8, LONGEST_PRINT = 8192;
    private static final Object NO_KEY = new Object();

    /** Thrown through the program once its run has ended. */
    static final class Stop extends Error {
        Stop() {
            super(null, null, false, false);
        }
    }

    private static final class Frame {
        Frame caller;
        Object self;
        boolean quiet;
        int place, firstMark;
        String error; // the class of the exception that is ending it
        Object viewed; // the collection whose iterator or other view was last asked for
    }

    /** An object that the running statement may change. It is compared when the statement ends. */
    private static final class Mark {
        Object object, key = NO_KEY;
        Where where;
        boolean wantsKey;
    }

    final Journal journal = new Journal();
    final Map<String, Object> given = new HashMap<>();
    Thread thread; // the only one that is traced
    long lines, mostLines;
    int depth, deepest;
    boolean recording, isCall, ended;
    String ending; // as JSON that lacks its closing brace

    private final Heap heap = new Heap(journal);
    private final List<Mark> marks = new ArrayList<>();
    private final List<Class<?>> classes = new ArrayList<>();
    private final StringBuilder printed = new StringBuilder();
    private int stream, failedMatch;
    private Frame frame = new Frame();
    private boolean looking; // at the program's objects, which may run their own hashCode

    private boolean isTraced() {
        return Thread.currentThread() == thread && !looking && !ended;
    }

    synchronized void enter(int function, Object self, Object[] arguments) {
        if (!isTraced()) return;
        boolean quiet = arguments == null || !recording;
        if (depth >= deepest) {
            throw stop("too-deep", String.format("StackOverflowError: %,d calls are open", depth));
        }
        if (!quiet) {
            settle();
            int[] words = new int[arguments.length];
            for (int at = 0; at < words.length; at++) words[at] = mention(arguments[at]);
            journal.record(CALL, function, words);
        }
        Frame called = new Frame();
        called.caller = frame;
        called.self = self == null && arguments == null ? frame.self : self;
        called.quiet = quiet;
        called.firstMark = marks.size();
        frame = called;
        depth++;
    }

    synchronized void raise(Throwable error) {
        if (isTraced()) frame.error = Values.typeName(error);
    }

    synchronized void leave(boolean hasResult, Object result) {
        if (!isTraced()) return;
        endStatement();
        if (!frame.quiet) {
            if (frame.error != null) journal.record(RAISE, journal.text(frame.error));
            else if (hasResult) journal.record(RETURN, 0, mention(result));
            else journal.record(RETURN, 0);
        }
        frame = frame.caller;
        depth--;
    }

    /** A line with several statements counts once, unless a loop has come back to it. */
    synchronized void line(int place, boolean again, boolean newStatement) {
        if (ended) throw new Stop();
        if (!isTraced()) return;
        if (newStatement) endStatement();
        else settle();
        if (place == frame.place && !again) return;
        frame.place = place;
        if (!frame.quiet) journal.word(-place);
        if (++lines > mostLines) {
            throw stop("endless", String.format("It was stopped after %,d lines", mostLines));
        }
    }

    synchronized void mark(Object object, Where where) {
        if (!isTraced()) return;
        if (where == Where.THROUGH_VIEW) {
            frame.viewed = object;
            return;
        }
        if (frame.viewed != null && object != frame.viewed && isView(object)) {
            mark(frame.viewed, Where.ANYWHERE);
        }
        Mark mark = new Mark();
        mark.object = object;
        mark.where = where;
        mark.wantsKey = where == Where.AT_KEY || where == Where.ADD;
        boolean first = true;
        int recent = Math.max(frame.firstMark, marks.size() - RECENT_MARKS);
        for (int at = recent; at < marks.size(); at++) {
            Mark other = marks.get(at);
            if (other.object != object) continue;
            first = false;
            // Two changes to a list may hide each other, as in list.add(list.remove(0)).
            boolean moves = Values.shape(object) == LIST && !object.getClass().isArray();
            if (moves && (other.where != where || !where.onlyOneWay())) {
                other.where = mark.where = Where.ANYWHERE;
            }
        }
        if (first && heap.isOutdated(object)) compare(object, Where.ANYWHERE, null);
        marks.add(mark);
    }

    /** The library's iterators, entries and sublists are all of inner classes. */
    private static boolean isView(Object object) {
        if (object == null || Values.isOwn(object.getClass())) return false;
        return object.getClass().getName().indexOf('$') > 0;
    }

    /** Keys come in the order of brackets, so this is for the newest mark that has none. */
    synchronized void key(Object key) {
        for (int at = marks.size() - 1; at >= frame.firstMark && isTraced(); at--) {
            Mark mark = marks.get(at);
            if (mark.wantsKey && mark.key == NO_KEY) {
                mark.key = key;
                return;
            }
        }
    }

    synchronized void local(String name, Object value) {
        if (!isTraced() || frame.quiet) return;
        settle();
        journal.record(LOCAL, journal.text(name), mention(value));
    }

    /** A test is decided, unless the head is 0. */
    synchronized void test(int head, boolean matched) {
        if (!isTraced() || frame.quiet) return;
        if (matched) failedMatch = 0;
        settle();
        if (head != 0) journal.word(head);
    }

    /** A pattern is being matched, and this is the test's record if it fails. */
    synchronized void unless(int head) {
        if (!isTraced() || frame.quiet) return;
        settle();
        failedMatch = head;
    }

    synchronized void fields() {
        if (!isTraced()) return;
        settle();
        compare(frame.self, Where.ANYWHERE, null);
        for (int at = 0; at < classes.size(); at++) compare(classes.get(at), Where.ANYWHERE, null);
    }

    synchronized void statics(Class<?> type) {
        if (!isTraced() || Values.pairs(type).isEmpty()) return;
        classes.add(type);
        journal.record(SCOPE, 0, mention(type));
    }

    /** All that one statement prints is one step. */
    synchronized void print(int stream, CharSequence text) {
        if (ended) return;
        if (stream != this.stream || printed.length() > LONGEST_PRINT) sendPrinted();
        this.stream = stream;
        printed.append(text);
    }

    synchronized void flush() {
        if (ended) return;
        sendPrinted();
        journal.flush();
    }

    /** Records what the running statement has done so far. */
    private void settle() {
        if (failedMatch != 0) journal.word(failedMatch);
        failedMatch = 0;
        for (int at = marks.size() - 1; at >= frame.firstMark; at--) {
            Mark mark = marks.get(at);
            if (!mark.wantsKey || mark.key != NO_KEY) compare(mark.object, mark.where, mark.key);
        }
        if (recording) sendPrinted();
    }

    private void endStatement() {
        settle();
        while (marks.size() > frame.firstMark) marks.remove(marks.size() - 1);
    }

    private void sendPrinted() {
        if (printed.length() == 0) return;
        journal.record(PRINT, stream, TEXTS + journal.text(printed.toString()));
        printed.setLength(0);
    }

    private void compare(Object object, Where where, Object key) {
        looking = true;
        try {
            heap.compare(object, where, key);
        } finally {
            looking = false;
        }
    }

    private int mention(Object value) {
        if (heap.isOutdated(value)) compare(value, Where.ANYWHERE, null);
        looking = true;
        try {
            return heap.mention(value);
        } finally {
            looking = false;
        }
    }

    /** Ends the run at the line that is running. */
    synchronized Stop stop(String how, String message) {
        Frame running = frame;
        while (running.place == 0 && running.caller != null) running = running.caller;
        end(how, message, running.place, "null", "");
        return new Stop();
    }

    void finish(Object value) {
        synchronized (this) {
            if (isTraced()) settle();
            thread = null; // writing the value may call its toString
        }
        StringBuilder json = new StringBuilder();
        Values.json(value, json, Collections.newSetFromMap(new IdentityHashMap<>()));
        end("finished", "", 0, json.toString(), value == null ? "" : Values.typeName(value));
    }

    synchronized void end(String how, String message, int place, String value, String type) {
        if (ended) return;
        if (isTraced()) settle();
        flush();
        ending = "{\"how\":\"" + how + "\",\"message\":" + Values.quoted(message, '"')
                + ",\"source\":" + place / LINES_A_SOURCE
                + ",\"line\":" + (place == 0 ? "null" : place % LINES_A_SOURCE)
                + ",\"lines\":" + lines
                + ",\"value\":" + value + ",\"type\":" + Values.quoted(type, '"');
        ended = true;
        notifyAll();
    }
}
