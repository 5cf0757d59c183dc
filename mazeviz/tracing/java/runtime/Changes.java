package mazeviz;

import java.util.*;
import mazeviz.Hooks.Where;

/** The marks of the statements that are running, and which objects to compare for each. */
final class Changes {
    private static final int MOST_MARKS = 64, MOST_LENT = 16, FREE_LOOKS = 8, COSTLY = 500;

    /** Set once there is code that may change anything at all: another thread, for one. */
    volatile boolean loose;

    private final Heap heap;
    private final List<Mark> marks = new ArrayList<>();
    private final Deque<Object> lent = new ArrayDeque<>(); // which a library may have kept

    Changes(Heap heap) {
        this.heap = heap;
    }

    int size() {
        return marks.size();
    }

    /** Whether its methods do as their names say, and leave alone what they are given to hold. */
    static boolean isFamiliar(Object object) {
        boolean holds = object instanceof Collection || object instanceof Map;
        return holds || object instanceof CharSequence || object instanceof Iterator
                || object instanceof BitSet || object instanceof java.io.PrintStream
                || object.getClass().isArray();
    }

    /** In each method, `first` is the number of marks that belong to the calls further out. */
    void add(Mark mark, int first) {
        if (marks.size() - first >= MOST_MARKS) { // a lambda's: all but the last few are long over
            settle(first + MOST_MARKS / 4, true);
            marks.subList(first + MOST_MARKS / 4, marks.size() - MOST_MARKS / 4).clear();
        }
        marks.add(mark);
        if (mark.awaited == 0) begin(marks.size() - 1, first);
    }

    /** Arguments come in the order of brackets, so it is for the newest mark that awaits one. */
    void argument(Object value, int first) {
        int at = marks.size() - 1;
        while (at >= first && marks.get(at).awaited == 0) at--;
        if (at < first) return;
        marks.get(at).arguments.add(value);
        if (--marks.get(at).awaited == 0) begin(at, first);
    }

    /** A mark's call is about to be made. */
    private void begin(int at, int first) {
        Mark mark = marks.get(at);
        if (changesNothing(mark)) {
            marks.remove(at);
        } else if (Values.shape(mark.object) == Journal.LIST && !mark.object.getClass().isArray()) {
            // Two changes to a list could hide each other, as in list.add(list.remove(0)).
            for (int other = marks.size() - 1; other >= first; other--) {
                Mark earlier = marks.get(other);
                if (earlier == mark || earlier.awaited > 0) continue;
                if (Views.store(earlier.object) != Views.store(mark.object)) continue;
                compare(earlier);
                if (earlier.where.compareTo(Where.ANYWHERE) < 0) marks.remove(other);
            }
            heap.catchUp(mark.object);
        } else {
            mark.noteKey();
        }
    }

    private boolean changesNothing(Mark mark) {
        if (mark.where == Where.ANYWHERE || mark.where == Where.HANDED) return false;
        if (isFamiliar(mark.object)) return mark.where == Where.NOWHERE && !loose;
        Class<?> type = mark.object.getClass();
        return type.isSynthetic() ? !loose : Values.isOwn(type);
    }

    /** Records what the marked objects have become. At the statement's end, it misses none. */
    void settle(int first, boolean atEnd) {
        for (int at = marks.size() - 1; at >= first; at--) {
            Mark mark = marks.get(at);
            // A long sort may call back at each comparison, so it is looked at less and less often.
            boolean due = ++mark.looks < FREE_LOOKS || Integer.bitCount(mark.looks) == 1;
            if (mark.awaited == 0 && (atEnd || due || !mark.costly)) compare(mark);
        }
    }

    void dropFrom(int first) {
        while (marks.size() > first) marks.remove(marks.size() - 1);
    }

    private void compare(Mark mark) {
        long before = heap.work;
        Object object = mark.object;
        boolean assigned = mark.where == Where.ANYWHERE, familiar = isFamiliar(object);
        boolean callsBack = false;
        for (Object argument : mark.arguments) {
            callsBack |= argument != null && argument.getClass().isSynthetic();
        }
        if (loose && (callsBack || !familiar && !assigned)) {
            heap.compareAll();
        } else if (mark.where == Where.HANDED || !familiar && !assigned) {
            handOver(mark);
            heap.compareWithin(List.of(object));
            if (object instanceof Map.Entry) heap.compareEntry((Map.Entry<?, ?>) object);
        } else if (mark.where != Where.NOWHERE) {
            if (mark.where == Where.UNKNOWN) handOver(mark);
            heap.compareWithViews(mark);
        }
        mark.costly = heap.work - before > COSTLY;
    }

    /** A library that is not Java's own may also change what it was given a while ago. */
    private void handOver(Mark mark) {
        heap.compareWithin(mark.arguments);
        ClassLoader loader = mark.object.getClass().getClassLoader();
        if (loader != null && !Values.isOwn(mark.object.getClass())) heap.compareWithin(lent);
        if (mark.looks > 1) return;
        for (Object each : mark.where == Where.HANDED ? List.of(mark.object) : mark.arguments) {
            if (Values.shape(each) != Values.SCALAR) lent.add(each);
            if (lent.size() > MOST_LENT) lent.remove();
        }
    }
}
