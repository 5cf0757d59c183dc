package mazeviz;

import static mazeviz.Journal.*;

import java.lang.ref.WeakReference;
import java.lang.reflect.Modifier;
import java.util.*;
import mazeviz.Hooks.Where;

/** The objects that the journal has mentioned, each with a copy of what it last held. */
final class Heap {
    private static final int MOST_CHANGES = 8; // with more, a small object is described anew
    private static final int MOST_VIEWS = 32; // of one store, that are kept up to date

    /** The reference is weak, or all the copies that a search makes and drops would be kept. */
    private static final class Known extends WeakReference<Object> {
        final int shape, hash;
        int word; // 0 if the journal has heard only of its views
        Known next; // in its bucket
        List<Object> items; // of a LIST; or the names and values of a RECORD
        Map<Object, Entry> entries; // of a SET or a MAP
        List<Known> views; // of a store
        Run.Frame holder; // of a view that only one call's variables have held

        Known(Object object) {
            super(object);
            shape = Values.shape(object);
            hash = System.identityHashCode(object);
        }

        boolean isInUse() {
            return get() != null && (holder == null || !holder.over);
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

    long work; // how many items have been compared
    boolean byIdentity; // set if looking a key up would change the program

    private final Journal journal;
    private final List<Known> maps = new ArrayList<>();
    private final Deque<Object> undescribed = new ArrayDeque<>();
    private Known[] buckets = new Known[1024];
    private int objects, stored;

    Heap(Journal journal) {
        this.journal = journal;
    }

    /** The word for a value, once the journal knows all about it. A variable names its call. */
    int mention(Object value, Run.Frame holder) {
        int word = word(value, holder);
        while (!undescribed.isEmpty()) describe(undescribed.remove());
        return word;
    }

    private int mention(Object value) {
        return mention(value, null);
    }

    private int word(Object value, Run.Frame holder) {
        boolean small = value instanceof Short || value instanceof Byte;
        if (value instanceof Integer || value instanceof Long || small) {
            long number = ((Number) value).longValue();
            if (-LARGEST < number && number < LARGEST) return ZERO + (int) number;
        }
        int shape = Values.shape(value);
        if (shape == Values.SCALAR) return TEXTS + journal.text(Values.literal(value));
        Known known = remember(value);
        Object store = shape == RECORD ? value : Views.store(value);
        boolean unwatched = store != value && watch(known, remember(store), holder);
        if (known.word == 0) {
            known.word = OBJECTS + objects++;
            undescribed.add(value);
            if (shape == MAP) maps.add(known);
        } else if (unwatched) {
            compare(value);
        }
        return known.word;
    }

    /** Has a view compared whenever its store may change, and says whether it was not so far. */
    private boolean watch(Known view, Known store, Run.Frame holder) {
        if (store.views == null) store.views = new ArrayList<>(1);
        boolean watched = views(store).remove(view);
        // A HashSet is a view of a map, too, but no passing one.
        boolean lasts = Modifier.isPublic(view.get().getClass().getModifiers());
        if (!watched || holder == null) view.holder = lasts ? null : holder;
        if (store.views.size() == MOST_VIEWS) store.views.remove(1);
        store.views.add(view);
        return !watched;
    }

    /** Without those whose calls have ended, which the program can no longer reach. */
    private static List<Known> views(Known store) {
        if (store == null || store.views == null) return List.of();
        for (int at = store.views.size() - 1; at >= 0; at--) {
            Known view = store.views.get(at);
            if (!view.isInUse()) store.views.remove(at);
        }
        return store.views;
    }

    private void describe(Object object) {
        Known known = find(object);
        boolean keyed = known.shape == SET || known.shape == MAP;
        List<Object> parts = contents(object, known.shape);
        known.items = keyed ? null : parts;
        known.entries = keyed ? table(object) : null;
        int[] words = new int[2 + parts.size()];
        words[0] = known.word;
        words[1] = TEXTS + journal.text(Values.typeName(object));
        int count = 2;
        for (int at = 0; at < parts.size(); at++) {
            Object part = parts.get(at);
            boolean isKey = known.shape != LIST && at % 2 == 0;
            int word = isKey && !keyed ? TEXTS + journal.text((String) part) : word(part, null);
            if (isKey && keyed) known.entries.put(part, new Entry(word, parts.get(at + 1)));
            if (isKey || known.shape != SET) words[count++] = word;
        }
        int shape = Values.isBuilder(object) ? CHARACTERS : known.shape;
        journal.record(OBJECT, shape, Arrays.copyOf(words, count));
    }

    private static List<Object> contents(Object object, int shape) {
        try {
            return shape == LIST ? Values.items(object) : Values.pairs(object);
        } catch (ConcurrentModificationException outdatedView) {
            return new ArrayList<>();
        }
    }

    /** Records how an object differs from its copy. */
    void compare(Object object) {
        compare(object, null, 0);
    }

    /** Also those with which it shares its contents. It looks only where the mark says. */
    void compareWithViews(Mark mark) {
        Object object = mark.object, store = Views.store(object);
        compare(object, mark, 0);
        if (store != object) compare(store, mark, Views.offset(object));
        for (Known view : views(find(store)).toArray(new Known[0])) {
            Object other = view.get();
            if (other != object && other != null) compare(other, mark, -1);
        }
    }

    /** These objects, and all that is in them. */
    void compareWithin(Collection<Object> roots) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
        List<Object> waiting = new ArrayList<>(roots);
        while (!waiting.isEmpty()) {
            Object object = waiting.remove(waiting.size() - 1);
            if (object == null || object instanceof Mark.Index || Values.isPlain(object)) continue;
            if (!seen.add(object)) continue;
            compareWithViews(new Mark(object, Where.ANYWHERE, 0));
            int shape = Values.shape(object);
            if (shape == Values.SCALAR || Values.holdsPrimitives(object)) continue;
            waiting.addAll(contents(object, shape)); // an unknown one may lead to known ones
        }
    }

    void compareAll() {
        for (Known known : alive()) {
            if (known.isInUse()) compare(known.get());
        }
    }

    /** An entry does not know its map. */
    void compareEntry(Map.Entry<?, ?> entry) {
        if (Values.isOwn(entry.getClass())) return;
        Mark mark = new Mark(entry, Where.KEY, 0);
        mark.arguments.add(entry.getKey());
        for (Known known : maps.toArray(new Known[0])) {
            Object map = known.get();
            if (map == null || !known.entries.containsKey(entry.getKey())) continue;
            compare(map, mark, 0);
            for (Known view : views(known).toArray(new Known[0])) compare(view.get());
        }
    }

    /** A list must be up to date before only a stretch of it is compared. */
    void catchUp(Object list) {
        Known known = list instanceof Collection ? find(list) : null;
        if (known == null || known.items == null || Values.isOutdated(list)) return;
        if (known.items.size() != Values.size(list)) compare(list);
    }

    /** The mark's own list starts at `offset` in this one; -1 if that is not known. */
    private void compare(Object object, Mark mark, int offset) {
        Known known = find(object);
        if (known == null || known.items == null && known.entries == null) return;
        if (Values.isOutdated(object)) return;
        try {
            if (known.shape == RECORD) compareFields(object, known);
            else if (known.shape != LIST) compareEntries(object, known, mark);
            else if (mark == null || offset < 0) compareItems(object, known, 0, Values.size(object));
            else compareStretches(object, known, mark, offset);
        } catch (RuntimeException refused) { // for a key of the wrong kind, or by another thread
            undescribed.add(object);
        }
        mention(null);
    }

    private void compareStretches(Object list, Known known, Mark mark, int offset) {
        int size = Values.size(mark.object), growth = Values.size(list) - known.items.size();
        int[] ends = mark.stretches(size, growth);
        for (int at = 0; at < ends.length; at += 2) {
            int to = Math.max(Math.min(ends[at + 1], size), 0);
            compareItems(list, known, offset + Math.min(ends[at], to), offset + to);
        }
    }

    /** All that is new in the list is between these indices. */
    private void compareItems(Object list, Known known, int from, int to) {
        List<Object> old = known.items, now = Values.items(list, from, to);
        int first = from, end = to, oldEnd = to + old.size() - Values.size(list);
        work += now.size();
        while (first < end && first < oldEnd && same(old.get(first), now.get(first - from))) {
            first++;
        }
        while (first < end && first < oldEnd) {
            if (!same(old.get(oldEnd - 1), now.get(end - 1 - from))) break;
            oldEnd--;
            end--;
        }
        int both = Math.min(end, oldEnd), changes = Math.abs(end - oldEnd);
        for (int at = first; at < both; at++) if (!same(old.get(at), now.get(at - from))) changes++;
        if (areMany(changes, old.size())) {
            undescribed.add(list);
            return;
        }
        for (int at = first; at < both; at++) put(known, at, now.get(at - from));
        for (int at = oldEnd - 1; at >= both; at--) remove(known, at);
        for (int at = both; at < end; at++) insert(known, at, now.get(at - from));
    }

    private static boolean areMany(int changes, int size) {
        return changes > MOST_CHANGES && changes > size / 4;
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
        work += now.size();
        for (int at = 0; at < now.size(); at += 2) {
            Object value = now.get(at + 1);
            if (!same(known.items.set(at + 1, value), value)) {
                int name = TEXTS + journal.text((String) now.get(at));
                journal.record(PUT, 0, known.word, name, mention(value));
            }
            if (now.get(at).equals("outer")) compare(value);
        }
    }

    /** If its size bears out what is found at the mark's keys, there is no more to find. */
    private void compareEntries(Object table, Known known, Mark mark) {
        List<Object> keys = mark == null || byIdentity ? null : mark.keys();
        if (keys != null && !areMany(keys.size(), known.entries.size())) {
            for (Object key : keys) {
                if (Values.has(table, key)) putEntry(known, key, Values.valueAt(table, key));
                else removeEntry(known, key);
            }
            if (Values.size(table) == known.entries.size()) return;
        }
        List<Object> pairs = Values.pairs(table);
        work += pairs.size();
        Map<Object, Object> now = table(table);
        for (int at = 0; at < pairs.size(); at += 2) now.put(pairs.get(at), pairs.get(at + 1));
        List<Object> gone = new ArrayList<>(known.entries.keySet());
        gone.removeAll(now.keySet());
        if (!areMany(2 * gone.size() + now.size() - known.entries.size(), now.size())) {
            for (Object each : gone) removeEntry(known, each);
            for (int at = 0; at < pairs.size(); at += 2) {
                putEntry(known, pairs.get(at), pairs.get(at + 1));
            }
        }
        boolean agrees = 2 * now.size() == pairs.size();
        agrees &= now.keySet().equals(known.entries.keySet());
        if (!agrees) undescribed.add(table);
    }

    private <V> Map<Object, V> table(Object copied) {
        return byIdentity && !(copied instanceof BitSet) ? new IdentityHashMap<>() : new HashMap<>();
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

    private static boolean same(Object old, Object now) {
        return old == now || old != null && Values.shape(old) == Values.SCALAR && old.equals(now);
    }

    private Known find(Object object) {
        Known known = buckets[System.identityHashCode(object) % buckets.length];
        while (known != null && known.get() != object) known = known.next;
        return object == null ? null : known;
    }

    private Known remember(Object object) {
        Known known = find(object);
        if (known != null) return known;
        if (stored > buckets.length) sweep();
        add(known = new Known(object));
        return known;
    }

    private void add(Known known) {
        known.next = buckets[known.hash % buckets.length];
        buckets[known.hash % buckets.length] = known;
        stored++;
    }

    private List<Known> alive() {
        List<Known> alive = new ArrayList<>();
        for (Known known : buckets) {
            for (; known != null; known = known.next) {
                if (known.get() != null) alive.add(known);
            }
        }
        return alive;
    }

    /** Forgets the objects that are gone, and makes room for as many again as are left. */
    private void sweep() {
        List<Known> alive = alive();
        buckets = new Known[2 * alive.size() + 1024];
        stored = 0;
        maps.clear();
        for (Known known : alive) {
            add(known);
            if (known.shape == MAP && known.word != 0) maps.add(known);
        }
    }
}
