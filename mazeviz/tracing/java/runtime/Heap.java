package mazeviz;

import static mazeviz.Journal.*;

import java.lang.ref.WeakReference;
import java.util.*;
import mazeviz.Hooks.Where;

/** The objects that the journal has mentioned, each with a copy of what it last held. */
final class Heap {
    private static final int MOST_CHANGES = 8; // with more at once, an object is described anew

    /** The reference is weak, or all the copies that a search makes and drops would be kept. */
    private static final class Known extends WeakReference<Object> {
        final int word, shape, hash;
        Known next; // in its bucket
        List<Object> items; // of a LIST; or the names and values of a RECORD
        Map<Object, Entry> entries; // of a SET or a MAP

        Known(Object object, int word, int shape) {
            super(object);
            this.word = word;
            this.shape = shape;
            hash = System.identityHashCode(object);
        }
    }

    private static final class Entry {
        final int key;
        Object value;

        Entry(int key, Object value) {
            this.key = key;
            this.value = value;
        }
    }

    private final Journal journal;
    private final Deque<Object> undescribed = new ArrayDeque<>();
    private Known[] buckets = new Known[1024];
    private int objects, stored;

    Heap(Journal journal) {
        this.journal = journal;
    }

    /** The word for a value, once the journal knows all about it. */
    int mention(Object value) {
        int word = word(value);
        while (!undescribed.isEmpty()) describe(undescribed.remove());
        return word;
    }

    private int word(Object value) {
        boolean small = value instanceof Short || value instanceof Byte;
        if (value instanceof Integer || value instanceof Long || small) {
            long number = ((Number) value).longValue();
            if (-LARGEST < number && number < LARGEST) return ZERO + (int) number;
        }
        int shape = Values.shape(value);
        if (shape == Values.SCALAR) return TEXTS + journal.text(Values.literal(value));
        Known known = find(value);
        if (known == null) {
            if (stored > buckets.length) sweep();
            store(known = new Known(value, OBJECTS + objects++, shape));
            undescribed.add(value);
        }
        return known.word;
    }

    private void describe(Object object) {
        Known known = find(object);
        boolean keyed = known.shape == SET || known.shape == MAP;
        List<Object> parts = contents(object, known);
        known.items = keyed ? null : parts;
        known.entries = keyed ? new HashMap<>() : null;
        int[] words = new int[2 + parts.size()];
        words[0] = known.word;
        words[1] = TEXTS + journal.text(Values.typeName(object));
        int count = 2;
        for (int at = 0; at < parts.size(); at++) {
            Object part = parts.get(at);
            boolean isKey = known.shape != LIST && at % 2 == 0;
            int word = isKey && !keyed ? TEXTS + journal.text((String) part) : word(part);
            if (isKey && keyed) known.entries.put(part, new Entry(word, parts.get(at + 1)));
            if (isKey || known.shape != SET) words[count++] = word;
        }
        journal.record(OBJECT, known.shape, Arrays.copyOf(words, count));
    }

    private static List<Object> contents(Object object, Known known) {
        try {
            return known.shape == LIST ? Values.items(object) : Values.pairs(object);
        } catch (ConcurrentModificationException outdatedView) {
            return new ArrayList<>();
        }
    }

    /** Records how an object differs from its copy. Given a place, it looks nowhere else. */
    void compare(Object object, Where where, Object key) {
        Known known = find(object);
        if (known == null) return;
        try {
            if (known.shape == LIST) compareList(object, known, where, key);
            else if (known.shape == RECORD) compareFields(object, known);
            else compareEntries(object, known, where, key);
        } catch (RuntimeException refused) { // by an outdated view, or for a key of the wrong kind
            undescribed.add(object);
        }
        mention(null);
    }

    private void compareList(Object list, Known known, Where where, Object key) {
        List<Object> old = known.items;
        int size = Values.size(list), growth = size - old.size();
        boolean indexed = !(list instanceof Collection) || list instanceof List;
        boolean byOne = Math.abs(growth) <= 1, deque = list instanceof Deque;
        boolean atEnd = where.onlyOneWay() || where == Where.AT_TOP && list instanceof Stack;
        if (indexed && byOne && where == Where.AT_KEY && key instanceof Hooks.Index) {
            int index = ((Hooks.Index) key).value;
            if (growth > 0) insert(known, index, Values.item(list, index));
            else if (growth < 0) remove(known, index);
            else if (0 <= index && index < size) put(known, index, Values.item(list, index));
        } else if (deque && byOne && (where == Where.AT_TOP || where == Where.AT_FRONT)) {
            if (growth > 0) insert(known, 0, ((Deque<?>) list).peekFirst());
            else if (growth < 0) remove(known, 0);
        } else if (atEnd && (indexed || deque && byOne)) {
            while (old.size() > size) remove(known, old.size() - 1);
            while (old.size() < size) insert(known, old.size(), Values.item(list, old.size()));
        } else {
            compareItems(list, known);
        }
    }

    private void compareItems(Object list, Known known) {
        List<Object> old = known.items, now = Values.items(list);
        int first = 0, oldEnd = old.size(), end = now.size();
        while (first < oldEnd && first < end && same(old.get(first), now.get(first))) first++;
        while (first < oldEnd && first < end && same(old.get(oldEnd - 1), now.get(end - 1))) {
            oldEnd--;
            end--;
        }
        int changes = oldEnd == end ? 0 : oldEnd - first + end - first;
        for (int at = first; oldEnd == end && at < end; at++) {
            if (!same(old.get(at), now.get(at))) changes++;
        }
        if (changes > MOST_CHANGES) {
            undescribed.add(list);
        } else if (oldEnd == end) {
            for (int at = first; at < end; at++) put(known, at, now.get(at));
        } else {
            for (int at = oldEnd - 1; at >= first; at--) remove(known, at);
            for (int at = first; at < end; at++) insert(known, at, now.get(at));
        }
    }

    private void put(Known list, int index, Object item) {
        if (same(list.items.set(index, item), item)) return;
        journal.record(PUT, 0, list.word, ZERO + index, mention(item));
    }

    private void insert(Known list, int index, Object item) {
        list.items.add(index, item);
        journal.record(INSERT, 0, list.word, ZERO + index, mention(item));
    }

    private void remove(Known list, int index) {
        list.items.remove(index);
        journal.record(REMOVE, 0, list.word, ZERO + index);
    }

    private void compareFields(Object record, Known known) {
        List<Object> now = Values.pairs(record);
        for (int at = 0; at < now.size(); at += 2) {
            Object value = now.get(at + 1);
            if (!same(known.items.set(at + 1, value), value)) {
                int name = TEXTS + journal.text((String) now.get(at));
                journal.record(PUT, 0, known.word, name, mention(value));
            }
            if (now.get(at).equals("outer")) compare(value, Where.ANYWHERE, null);
        }
    }

    private void compareEntries(Object table, Known known, Where where, Object key) {
        if (key instanceof Hooks.Index) key = ((Hooks.Index) key).value;
        if ((where == Where.AT_KEY || where == Where.ADD) && !(table instanceof BitSet)) {
            Set<?> keys = table instanceof Map ? ((Map<?, ?>) table).keySet() : (Set<?>) table;
            if (!keys.contains(key)) removeEntry(known, key);
            else putEntry(known, key, table instanceof Map ? ((Map<?, ?>) table).get(key) : key);
            if (keys.size() == known.entries.size()) return;
        }
        List<Object> pairs = Values.pairs(table);
        Map<Object, Object> now = new LinkedHashMap<>();
        for (int at = 0; at < pairs.size(); at += 2) now.put(pairs.get(at), pairs.get(at + 1));
        List<Object> gone = new ArrayList<>(known.entries.keySet());
        gone.removeAll(now.keySet());
        if (gone.size() <= MOST_CHANGES && now.size() - known.entries.size() <= MOST_CHANGES) {
            for (Object each : gone) removeEntry(known, each);
            for (var each : now.entrySet()) putEntry(known, each.getKey(), each.getValue());
        }
        boolean agrees = 2 * now.size() == pairs.size();
        agrees &= now.keySet().equals(known.entries.keySet());
        if (!agrees) undescribed.add(table);
    }

    private void putEntry(Known table, Object key, Object value) {
        Entry entry = table.entries.get(key);
        if (entry == null) table.entries.put(key, entry = new Entry(mention(key), value));
        else if (table.shape == SET || same(entry.value, value)) return;
        entry.value = value;
        int word = table.shape == SET ? entry.key : mention(value);
        journal.record(PUT, 0, table.word, entry.key, word);
    }

    private void removeEntry(Known table, Object key) {
        Entry entry = table.entries.remove(key);
        if (entry != null) journal.record(REMOVE, 0, table.word, entry.key);
    }

    /** Whether a list has changed its size in some way that no hook saw. */
    boolean isOutdated(Object object) {
        Known known = object instanceof List ? find(object) : null;
        if (known == null || known.shape != LIST) return false;
        try {
            return known.items.size() != Values.size(object);
        } catch (ConcurrentModificationException outdatedView) {
            return false;
        }
    }

    private static boolean same(Object old, Object now) {
        return old == now || old != null && Values.shape(old) == Values.SCALAR && old.equals(now);
    }

    private Known find(Object object) {
        Known known = buckets[System.identityHashCode(object) % buckets.length];
        while (known != null && known.get() != object) known = known.next;
        return object == null ? null : known;
    }

    private void store(Known known) {
        known.next = buckets[known.hash % buckets.length];
        buckets[known.hash % buckets.length] = known;
        stored++;
    }

    /** Forgets the objects that are gone, and makes room for as many again as are left. */
    private void sweep() {
        List<Known> alive = new ArrayList<>();
        for (Known known : buckets) {
            for (; known != null; known = known.next) {
                if (known.get() != null) alive.add(known);
            }
        }
        buckets = new Known[2 * alive.size() + 1024];
        stored = 0;
        for (Known known : alive) store(known);
    }
}
